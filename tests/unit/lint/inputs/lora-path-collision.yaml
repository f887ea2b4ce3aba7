apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
    lora:
      adapters:
      - {name: acme/sql, uri: "hf://example-org/a"}
      - {name: acme-sql, uri: "hf://example-org/b"}
