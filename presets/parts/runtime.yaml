## The start of a runtime. It ends inside `spec`.
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata:
  name: kserve-@name@
  annotations:
    serving.kserve.io/server-type: @server@
spec:
  annotations:
    prometheus.kserve.io/path: /metrics
    prometheus.kserve.io/port: "@metrics@"
