apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  template:
    containers:
    - name: main
      args: [--speculative-config, '{"method":"ngram","num_speculative_tokens":3}']
