apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata:
  name: chat
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  model:
    uri: hf://example-org/chat-8b
