# Placeholders see the generation and the finalizer of the stored service.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
      args: ['{{.Finalizers}}', '{{.Generation}}', '{{.GenerateName}}', '{{.Annotations}}', '{{len .Labels}}']
      env:
      - {name: E, value: '{{.Labels.x}}'}
