# A namespace's first runtime may give a format two priorities.
apiVersion: serving.kserve.io/v1alpha1
kind: ServingRuntime
metadata: {name: torn}
spec:
  supportedModelFormats:
  - {name: a, version: '1', autoSelect: true, priority: 1}
  - {name: a, version: '2', autoSelect: true, priority: 2}
  containers:
  - {name: kserve-container, image: i}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: a}
      storageUri: gs://a/b
