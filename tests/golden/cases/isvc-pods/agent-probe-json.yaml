# The agent's copy of a probe is Go's JSON, with its escapes and zero values.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: a}
spec:
  predictor:
    containers:
    - name: kserve-container
      image: i
      readinessProbe:
        tcpSocket: {port: a}
        grpc: null
        initialDelaySeconds: 3
    logger: {mode: all, url: 'http://a/?b=<c>'}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: b}
spec:
  predictor:
    containers:
    - name: kserve-container
      image: i
      readinessProbe:
        httpGet:
          port: 1
          path: /a?b&c
          httpHeaders:
          - {name: a, value: ''}
    batcher: {}
