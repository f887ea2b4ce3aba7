apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  template:
    containers:
    - name: main
      env:
      - name: HF_ENDPOINT
        value: ${HUB_MIRROR}
