# Each canary of a multi-model predictor is multi-model or not by its own fields.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
  canary:
  - trafficPercent: 10
    predictor:
      name: nx
      batcher: {}
      model:
        modelFormat: {name: sklearn}
        storageUri: gs://a/b
  - trafficPercent: 10
    predictor:
      name: m
      model:
        modelFormat: {name: sklearn}
