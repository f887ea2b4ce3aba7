# INFERENCE_SERVICE_NAME gets a value even if it has valueFrom.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    containers:
    - name: kserve-container
      image: i
      env:
      - name: INFERENCE_SERVICE_NAME
        valueFrom:
          fieldRef: {fieldPath: metadata.name}
