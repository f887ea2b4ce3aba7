apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  baseRefs: [{name: team}]
  template:
    containers:
    - name: main
      args: [--max-model-len=8192]
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceServiceConfig
metadata:
  name: team
spec:
  template:
    containers:
    - name: main
      args: [--enable-prefix-caching, --dtype=bfloat16]
