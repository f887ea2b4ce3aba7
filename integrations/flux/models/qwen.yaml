apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: qwen
spec:
  model:
    uri: hf://Qwen/Qwen3-8B
    name: Qwen/Qwen3-8B
  router:
    route: {}
    scheduler: {}
  template:
    containers:
      - name: main
        resources:
          limits: {nvidia.com/gpu: 1, memory: 32Gi}
