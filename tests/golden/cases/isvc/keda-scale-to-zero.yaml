# KEDA keeps a minimum of zero, and takes whole numbers as texts.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: demo
  annotations: {serving.kserve.io/autoscalerClass: keda}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    minReplicas: 0
    autoScaling:
      metrics:
      - type: External
        external:
          metric: {backend: graphite, query: q, namespace: nx}
          authenticationRef:
            authenticationRef: {name: ''}
            authModes: x
          target: {type: Value, value: 5}
      - type: Resource
        resource:
          name: memory
          target: {type: AverageValue, averageValue: 2097152}
