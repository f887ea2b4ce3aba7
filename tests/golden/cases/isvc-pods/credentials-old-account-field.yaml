# The pod webhook reads serviceAccountName, not serviceAccount.
apiVersion: v1
kind: Secret
metadata: {name: s}
stringData: {HF_TOKEN: x}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: old}
secrets:
- {name: s}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    serviceAccount: old
