# With ModelMesh as the default mode, the defaulter still adopts a framework field.
apiVersion: v1
kind: ConfigMap
metadata: {name: inferenceservice-config, namespace: kserve}
data:
  deploy: |
    {"defaultDeploymentMode":"ModelMesh"}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    onnx: {storageUri: 's3://a/b.bin'}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: b}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
  explainer:
    containers:
    - {name: t, image: 'r.example/t:1'}
