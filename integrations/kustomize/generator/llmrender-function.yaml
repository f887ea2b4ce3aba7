apiVersion: v1
kind: ConfigMap
metadata:
  name: llmrender
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: llmrender
data:
  namespace: llm
  inputs: |
    ../base/service.yaml
