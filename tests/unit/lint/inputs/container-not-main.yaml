apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  template:
    containers:
    - name: vllm
      image: vllm/vllm-openai:latest
      resources:
        limits: {nvidia.com/gpu: 1}
