# In the system namespace, a bundle called global-ca-bundle is its own copy.
apiVersion: v1
kind: ConfigMap
metadata: {name: inferenceservice-config, namespace: kserve}
data:
  storageInitializer: |
    {"cpuLimit":"1000m","cpuRequest":"0.1","memoryLimit":"1024Mi","memoryRequest":"1Mi","caBundleConfigMapName":"global-ca-bundle"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: global-ca-bundle, namespace: kserve}
data: {cabundle.crt: x}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo, namespace: kserve}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
