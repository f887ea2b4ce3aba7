apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: customer-support-assistant-mixture-of-experts
spec:
  model:
    uri: hf://example-org/chat-8b
  parallelism: {data: 2, dataLocal: 1}
  worker: {}
