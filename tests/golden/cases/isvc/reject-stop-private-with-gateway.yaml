# With the Gateway API, the controller fails on a stopped private service.
apiVersion: v1
kind: ConfigMap
metadata: {name: inferenceservice-config, namespace: kserve}
data:
  ingress: |
    {"enableGatewayApi":true,"kserveIngressGateway":"kserve/gw","ingressGateway":"a/b","ingressDomain":"ex.com","pathTemplate":"/a%20b/{{.Name}}/?x=1","additionalIngressDomains":["ex.com","B_","o.org"]}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata:
  name: demo
  annotations: {serving.kserve.io/stop: 'true'}
  labels: {networking.kserve.io/visibility: cluster-local}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
