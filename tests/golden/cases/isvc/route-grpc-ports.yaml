# A Service with both kinds of port gets a gRPC rule; the path template loses its query and its escapes.
apiVersion: v1
kind: ConfigMap
metadata: {name: inferenceservice-config, namespace: kserve}
data:
  ingress: |
    {"enableGatewayApi":true,"kserveIngressGateway":"kserve/gw","ingressGateway":"a/b","ingressDomain":"ex.com","pathTemplate":"/a%20b/{{.Name}}/?x=1","additionalIngressDomains":["ex.com","B_","o.org"]}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: demo}
spec:
  predictor:
    containers:
    - name: kserve-container
      image: i
      ports:
      - {name: h2c, containerPort: 9000}
      - {name: web, containerPort: 8000}
      - {name: grpc-x, containerPort: 9001}
    logger: {mode: all}
  transformer:
    containers:
    - image: i
      ports:
      - {name: web, containerPort: 1}
      - {name: grpc, containerPort: 2, protocol: UDP}
