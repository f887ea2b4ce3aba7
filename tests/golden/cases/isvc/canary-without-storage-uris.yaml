# A canary gets none of the stable predictor's storageUris.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
    storageUris:
    - {uri: 's3://a/b'}
    volumes:
    - name: v
      emptyDir: {}
    initContainers:
    - {name: i, image: i}
  canary:
  - trafficPercent: 10
    predictor:
      name: nx
      model:
        modelFormat: {name: sklearn}
