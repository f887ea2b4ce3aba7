# A canary that has only a container gets the stable model, with that container beside it.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
  canary:
  - trafficPercent: 10
    predictor:
      name: nx
      containers:
      - {name: side, image: i}
