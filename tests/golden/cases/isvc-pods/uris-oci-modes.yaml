# One list may mix OCI modes, and a path is quoted for the shell.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
    containers:
    - {name: transformer-container, image: i}
    storageUris:
    - {uri: 'oci+native://a/b:1', mountPath: /mnt/a/x}
    - {uri: 'oci://a/c:1', mountPath: /mnt/b c/it's}
    - {uri: 'oci+zz://q', mountPath: /mnt/q/z}
    - {uri: 'weird://a', mountPath: /mnt/d/}
