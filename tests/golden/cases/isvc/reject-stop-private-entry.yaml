# The controller fails on a private service whose entry component is stopped.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: demo
  labels: {networking.kserve.io/visibility: cluster-local}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    annotations: {serving.kserve.io/stop: 'true'}
