startupProbe:
  httpGet: {path: /healthz, port: @port@}
  timeoutSeconds: 5
  failureThreshold: 60
readinessProbe:
  httpGet: {path: @ready@, port: @port@}
  timeoutSeconds: 5
livenessProbe:
  httpGet: {path: /healthz, port: @port@}
  periodSeconds: 15
  timeoutSeconds: 5
  failureThreshold: 5
