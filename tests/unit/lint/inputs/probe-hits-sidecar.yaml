apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  prefill: {}
  template:
    containers:
    - name: main
      livenessProbe:
        httpGet: {path: /health, port: 8000, scheme: HTTP}
