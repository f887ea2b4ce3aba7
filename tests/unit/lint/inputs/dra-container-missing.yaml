apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
  annotations:
    serving.kserve.io/exp-dra-device-class: "gpu.example.com"
    serving.kserve.io/exp-dra-container-name: "vllm"
spec:
  model:
    uri: hf://example-org/chat-8b
