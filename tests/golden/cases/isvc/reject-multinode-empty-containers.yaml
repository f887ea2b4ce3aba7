# The controller fails on a workerSpec whose containers are an empty list.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: demo
  annotations: {serving.kserve.io/autoscalerClass: none}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: pvc://w/m
    workerSpec:
      containers: []
