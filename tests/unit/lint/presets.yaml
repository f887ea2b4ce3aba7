# Stand-ins with the faults of KServe's presets: arguments pass through `eval`, and one node ignores `pipeline`.
# The tests lay them over the built-in presets.
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceServiceConfig
metadata: {name: kserve-config-llm-template}
spec:
  annotations: {serving.kserve.io/model-based-routing-enabled: "true"}
  template:
    containers:
      - name: main
        image: engine:1
        command:
          - bash
          - -c
          - |
            # Runs vllm serve.
            QUIET=$(test -n "$DEBUG" || echo --no-access-log)
            eval "vllm serve /mnt/models --port 8000 $QUIET \
              {{ with and .Spec.Parallelism .Spec.Parallelism.Tensor }}--tensor-parallel-size {{ . }}{{ end }} \
              $VLLM_ADDITIONAL_ARGS $@"
          - --
        env: [{name: HOME, value: /home}]
        readinessProbe:
          httpGet: {path: /health, port: 8000, scheme: HTTP}
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceServiceConfig
metadata: {name: kserve-config-llm-prefill-template}
spec:
  prefill:
    template:
      containers:
        - name: main
          image: engine:1
          command: [bash, -c, 'eval "vllm serve /mnt/models --port 8000 $VLLM_ADDITIONAL_ARGS $@"', --]
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceServiceConfig
metadata: {name: kserve-config-llm-worker-data-parallel}
spec:
  template: &pod
    containers:
      - name: main
        image: engine:1
        command:
          - bash
          - -c
          - |
            eval "vllm serve /mnt/models --port 8000 -tp {{ or .Spec.Parallelism.Tensor 1 }} \
              -dp {{ .Spec.Parallelism.Data }} -dpl {{ .Spec.Parallelism.DataLocal }} $VLLM_ADDITIONAL_ARGS $@"
          - --
  worker: *pod
