# With the class on the component the metrics are not validated, and missing amounts become zero.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    annotations: {serving.kserve.io/autoscalerClass: keda}
    autoScaling:
      metrics:
      - type: Resource
        resource:
          name: memory
          target: {type: Utilization}
      - type: Resource
        resource:
          name: cpu
          target: {type: Value}
      - type: PodMetric
        podmetric:
          metric: {backend: opentelemetry}
          target: {type: Value}
