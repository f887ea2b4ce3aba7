apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
  annotations:
    serving.kserve.io/dra-device-class: "gpu.example.com"
spec:
  model:
    uri: hf://example-org/chat-8b
