# A dense model too large for one node: half of its layers on each of two.
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: llama-405b
  namespace: llm
spec:
  model:
    uri: pvc://models/Llama-3.1-405B-Instruct
    name: meta-llama/Llama-3.1-405B-Instruct
  parallelism:
    pipeline: 2
    tensor: 8
  template: &node
    containers:
      - name: main
        resources:
          limits: {nvidia.com/gpu: 8, memory: 512Gi}
  worker: *node
