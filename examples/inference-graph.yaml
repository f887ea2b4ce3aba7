# Asks two models at once, and answers with both results.
apiVersion: serving.kserve.io/v1alpha1
kind: InferenceGraph
metadata:
  name: fraud
  namespace: ml
spec:
  nodes:
    root:
      routerType: Ensemble
      steps:
        - {name: linear, serviceName: fraud-linear}
        - {name: boosted, serviceName: fraud-boosted}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: fraud-linear
  namespace: ml
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: s3://models/fraud/linear
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: fraud-boosted
  namespace: ml
spec:
  predictor:
    model:
      modelFormat: {name: xgboost}
      storageUri: s3://models/fraud/boosted
