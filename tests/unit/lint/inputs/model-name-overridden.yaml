apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
    name: chat-v2
  baseRefs: [{name: team}]
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceServiceConfig
metadata:
  name: team
spec:
  model: {uri: "hf://example-org/chat-8b", name: chat-v1}
