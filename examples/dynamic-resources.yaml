# Claims two GPUs through dynamic resource allocation. The model comes as a container image.
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: granite
  namespace: llm
  annotations:
    serving.kserve.io/exp-dra-device-class: gpu.nvidia.com
    serving.kserve.io/exp-dra-device-count: "2"
spec:
  model:
    uri: oci://registry.example.com/models/granite-3.3-8b-instruct:1.0
  parallelism:
    tensor: 2
