# A stopped component loses its own route and the service's.
apiVersion: v1
kind: ConfigMap
metadata: {name: inferenceservice-config, namespace: kserve}
data:
  ingress: |
    {"enableGatewayApi":true,"kserveIngressGateway":"kserve/gw","ingressGateway":"a/b","ingressDomain":"ex.com","pathTemplate":"/a%20b/{{.Name}}/?x=1","additionalIngressDomains":["ex.com","B_","o.org"]}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: a}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    annotations: {serving.kserve.io/stop: 'true'}
  transformer:
    containers:
    - {name: t, image: 'r.example/t:1'}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: b}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
  explainer:
    containers:
    - {name: t, image: 'r.example/t:1'}
    annotations: {serving.kserve.io/stop: 'true'}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: c}
spec:
  predictor:
    model:
      modelFormat: {name: sklearn}
      storageUri: gs://b/m
    timeout: 0
  explainer:
    containers:
    - {name: t, image: 'r.example/t:1'}
