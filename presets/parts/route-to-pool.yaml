backendRefs:
  - group: inference.networking.k8s.io
    kind: InferencePool
    name: "{{ ChildName .ObjectMeta.Name `-inference-pool` }}"
    port: 8000
    weight: 1
timeouts: {request: 0s, backendRequest: 0s}
