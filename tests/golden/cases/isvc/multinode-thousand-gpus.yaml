# A count of GPUs is written as a canonical quantity, and workers get the agent too.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: x-predictor
  annotations: {serving.kserve.io/autoscalerClass: none}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: pvc://w/m
    workerSpec:
      tensorParallelSize: 1000
      containers:
      - resources:
          requests: {amd.com/gpu: 1000}
          limits: {amd.com/gpu: 1000}
        args: [a]
      nodeSelector: {a: b}
    logger: {mode: all}
