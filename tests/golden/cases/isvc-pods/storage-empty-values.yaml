# An empty storageUri or storage still counts as set.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: ''
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: b
  annotations: {serving.kserve.io/deploymentMode: Knative}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storage: {}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: c
  annotations: {serving.kserve.io/deploymentMode: Knative}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      protocolVersion: ''
      storage:
        parameters: {}
        path: ''
        key: ''
