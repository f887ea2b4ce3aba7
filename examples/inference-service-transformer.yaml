# A transformer prepares each request for the predictor, whose traffic is logged. Reachable only inside the cluster.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: churn
  namespace: ml
  labels:
    networking.kserve.io/visibility: cluster-local
spec:
  transformer:
    containers:
      - name: kserve-container
        image: registry.example.com/churn-features:1.4.0
  predictor:
    logger:
      mode: all
      url: http://payload-store.ml
    model:
      modelFormat: {name: xgboost}
      storageUri: s3://models/churn/12
