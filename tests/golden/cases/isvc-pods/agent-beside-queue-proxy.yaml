# A container called queue-proxy is pointed at the agent, and aggregates metrics.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: demo
  annotations: {serving.kserve.io/enable-metric-aggregation: 'true', serving.kserve.io/enable-prometheus-scraping: 'true'}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    batcher: {}
    containers:
    - name: queue-proxy
      image: q
      env:
      - {name: USER_PORT, value: '1'}
      - {name: Z, value: z}
