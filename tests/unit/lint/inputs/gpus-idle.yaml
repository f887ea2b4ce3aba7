apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  parallelism: {pipeline: 2, tensor: 2}
  template:
    containers:
    - name: main
      resources:
        limits: {nvidia.com/gpu: 4}
