# One prefill pod for each replica.
#include config.yaml name=prefill-template
spec:
  prefill:
    #include single-node.yaml role=.Spec.Prefill port=8000
