# S3 options from a role and two Secrets overwrite one another in that order.
apiVersion: v1
kind: Secret
metadata: {name: a}
stringData: {AWS_SECRET_ACCESS_KEY: x, S3_ENDPOINT: ' HTTP://a ', AWS_CA_BUNDLE: '', AWS_CA_BUNDLE_CONFIGMAP: cm}
---
apiVersion: v1
kind: Secret
metadata:
  name: b
  annotations: {serving.kserve.io/s3-endpoint: b, serving.kserve.io/s3-cabundle: c.crt}
stringData: {AWS_SECRET_ACCESS_KEY: x}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: r
  annotations: {eks.amazonaws.com/role-arn: x, serving.kserve.io/s3-region: r}
secrets:
- {name: a}
- {name: b}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    serviceAccountName: r
    logger: {mode: all}
