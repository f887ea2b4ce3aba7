apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: pvc://models/base
    lora:
      adapters:
      - {name: sql, uri: "pvc://models/sql"}
