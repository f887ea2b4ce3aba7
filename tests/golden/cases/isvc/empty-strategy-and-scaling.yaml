# An empty deploymentStrategy or autoScaling takes the place of the default.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    deploymentStrategy: {}
    scaleMetric: rps
    scaleTarget: 3
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: b}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    autoScaling: {}
    resources: {}
