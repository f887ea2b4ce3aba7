# A canary's framework field gives only its storage URI, and its empty lists override nothing.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    logger:
      mode: all
      metadataHeaders: [a]
  canary:
  - trafficPercent: 10
    predictor:
      name: nx
      xgboost:
        storageUri: s3://o/p
        args: [x]
      logger:
        mode: request
        metadataHeaders: []
        metadataAnnotations: []
