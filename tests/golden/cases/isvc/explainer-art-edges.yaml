# An ART explainer repeats its own arguments and sorts its config; an empty version and a zero concurrency are kept.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
  explainer:
    art:
      type: SquareAttack
      storageUri: s3://a/b
      config: {z: '1', a: ''}
      args: [--workers=3]
      runtimeVersion: ''
    containerConcurrency: 2
    batcher: {}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: b
  annotations: {serving.kserve.io/deploymentMode: Knative}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
  explainer:
    art: {image: x}
    containerConcurrency: 0
