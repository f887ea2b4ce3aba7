# One vLLM pod for each replica.
#include config.yaml name=template
spec:
  #include single-node.yaml role=.Spec port=8000
