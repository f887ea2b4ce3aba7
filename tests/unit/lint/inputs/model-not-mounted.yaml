apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: pvc://models/chat
  storageInitializer: {enabled: false}
