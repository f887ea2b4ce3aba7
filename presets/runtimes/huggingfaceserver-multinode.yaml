# Hugging Face models over a Ray cluster of several nodes.
#include runtime.yaml name=huggingfaceserver-multinode server=huggingfaceserver metrics=8080
  protocolVersions: [v2, v1]
  supportedModelFormats:
    - {name: huggingface, version: "1", autoSelect: true, priority: 2}
  #include ray-node.yaml container=kserve-container
        - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
        - {name: RAY_PORT, value: "6379"}
        - {name: VLLM_CONFIG_ROOT, value: /tmp}
        - {name: HF_HUB_CACHE, value: /tmp}
      command:
        - bash
        - -c
        - |
          export RAY_ADDRESS=$POD_IP:$RAY_PORT
          ray start --head --port="$RAY_PORT" --disable-usage-stats --include-dashboard=false || exit
          python huggingfaceserver/health_check.py registered_nodes --retries 200 --probe_name workers || exit
          model=${MODEL_DIR:-$MODEL_ID}
          exec python -m huggingfaceserver ${model:+"--model_dir=$model"} \
            --tensor-parallel-size="$TENSOR_PARALLEL_SIZE" --pipeline-parallel-size="$PIPELINE_PARALLEL_SIZE" "$@"
        - --
      args:
        - --model_name={{.Name}}
      startupProbe:
        #include ray-probe.yaml with= period=30 timeout=30 failures=60 check="registered_node_and_runtime_health --health_check_url http://localhost:8080 --probe_name startup"
      readinessProbe:
        #include ray-probe.yaml with= period=5 timeout=15 failures=2 check="runtime_health --health_check_url http://localhost:8080 --probe_name readiness"
      livenessProbe:
        #include ray-probe.yaml with= period=5 timeout=15 failures=2 check="registered_node_and_runtime_health --health_check_url http://localhost:8080 --probe_name liveness"
  workerSpec:
    tensorParallelSize: 1
    pipelineParallelSize: 1
    #include ray-node.yaml container=worker-container
          - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        command:
          - bash
          - -c
          - |
            head=$HEAD_SVC.$POD_NAMESPACE.svc:6379
            until ray health-check --address "$head" 2>/dev/null; do echo "waiting for $head"; sleep 5; done
            exec ray start --address="$head" --block
        startupProbe:
          #include ray-probe.yaml with="RAY_ADDRESS=$HEAD_SVC.$POD_NAMESPACE.svc:6379 " period=30 timeout=30 failures=60 check="registered_node_and_runtime_models --runtime_url http://$HEAD_SVC.$POD_NAMESPACE.svc:8080/v1/models --probe_name startup"
        livenessProbe:
          #include ray-probe.yaml with="RAY_ADDRESS=$HEAD_SVC.$POD_NAMESPACE.svc:6379 " period=5 timeout=15 failures=2 check="registered_nodes --probe_name liveness"
