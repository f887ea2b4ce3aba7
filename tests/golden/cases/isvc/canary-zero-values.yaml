# A canary's zeros override nothing, its empty label does, and a named port stays named.
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
      readinessProbe:
        httpGet: {port: web, path: /a}
      livenessProbe:
        tcpSocket: {port: 1}
      securityContext: {runAsUser: 5, privileged: true}
    containers:
    - name: transformer-container
      image: i
      args: ['{{.Name}}']
    labels: {a: b}
  canary:
  - trafficPercent: 10
    predictor:
      name: nx
      labels: {a: ''}
      model:
        modelFormat: {name: sklearn}
        runtimeVersion: ''
        image: x/y@sha256:00
        readinessProbe:
          httpGet: {port: 80}
        livenessProbe:
          tcpSocket: {port: web}
        securityContext: {runAsUser: 0, privileged: false, runAsGroup: 0}
