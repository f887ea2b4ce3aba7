backendRefs:
  - kind: Service
    name: "{{ ChildName .ObjectMeta.Name `-kserve-workload-svc` }}"
    port: 8000
    weight: 1
timeouts: {request: 0s, backendRequest: 0s}
