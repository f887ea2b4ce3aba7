apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: blue
spec:
  model:
    uri: hf://example-org/chat-8b
    name: chat
  router: {route: {}, gateway: {}, scheduler: {}}
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: green
spec:
  model:
    uri: hf://example-org/chat-8b
    name: chat
  router: {route: {}, gateway: {}, scheduler: {}}
