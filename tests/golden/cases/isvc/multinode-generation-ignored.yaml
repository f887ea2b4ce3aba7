# A written generation and status are not those of a new service.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: demo
  generation: 4
  annotations: {serving.kserve.io/autoscalerClass: none}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: pvc://w/m
    workerSpec: {}
status: {deploymentMode: Knative}
