# One decode pod for each replica: vLLM behind the routing sidecar.
#include config.yaml name=decode-template
spec:
  #include single-node.yaml role=.Spec port=8001
    #include routing-sidecar.yaml
