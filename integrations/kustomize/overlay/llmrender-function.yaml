apiVersion: v1
kind: ConfigMap
metadata:
  name: llmrender
  annotations:
    config.kubernetes.io/function: |
      exec:
        path: llmrender
# Options, as in llmrender.yaml. A list or map is one entry a line.
data:
  label: |
    environment=prod
