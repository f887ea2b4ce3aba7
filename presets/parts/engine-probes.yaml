# Half an hour to load and compile the model.
startupProbe:
  #include health.yaml
  periodSeconds: 10
  failureThreshold: 180
readinessProbe:
  #include health.yaml
  periodSeconds: 1
  timeoutSeconds: 1
  failureThreshold: 2
livenessProbe:
  #include health.yaml
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 10
