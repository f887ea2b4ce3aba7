apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: {{ .Release.Name | quote }}
  # Helm does not tell a post-renderer the release's namespace.
  namespace: {{ .Release.Namespace | quote }}
spec:
  model:
    uri: {{ printf "hf://%s" .Values.model | quote }}
    name: {{ .Values.model | quote }}
  replicas: {{ .Values.replicas }}
  router:
    route: {}
    scheduler: {}
  template:
    containers:
      - name: main
        resources:
          limits: {nvidia.com/gpu: 1, memory: 32Gi}
