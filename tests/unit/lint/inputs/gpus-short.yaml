apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
spec:
  model:
    uri: hf://example-org/chat-8b
  parallelism: {tensor: 16, data: 1, dataLocal: 1}
  template:
    containers:
    - name: main
      resources:
        limits: {nvidia.com/gpu: 8}
  worker:
    containers:
    - name: main
      resources:
        limits: {nvidia.com/gpu: 8}
