apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  parallelism: {data: 12, dataLocal: 8}
  worker: {}
