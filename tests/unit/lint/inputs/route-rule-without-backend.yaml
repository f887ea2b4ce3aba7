apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  router:
    scheduler: {}
    route:
      http:
        spec:
          rules:
          - timeouts: {request: 300s}
