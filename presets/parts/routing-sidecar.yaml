initContainers:
  - name: llm-d-routing-sidecar
    image: ghcr.io/llm-d/llm-d-router-disagg-sidecar:v0.9.0
    restartPolicy: Always
    command:
      - /app/pd-sidecar
      - --port=8000
      - --vllm-port=8001
      - --kv-connector=nixlv2
      - --inference-pool={{ .GlobalConfig.InferencePoolNamespacedName }}
      #include pool-@pool_api@.yaml
      - --secure-proxy={{ .GlobalConfig.EnableTLS }}
      - --cert-path={{ if .GlobalConfig.EnableTLS }}/var/run/kserve/tls{{ end }}
      - --enable-tls={{ if .GlobalConfig.EnableTLS }}decoder,prefiller{{ end }}
    ports:
      - {containerPort: 8000, protocol: TCP}
    env:
      #include tls-trust.yaml
    volumeMounts:
      #include tls-mount.yaml
    readinessProbe:
      #include health.yaml port=8000
      periodSeconds: 10
      timeoutSeconds: 5
      failureThreshold: 10
    livenessProbe:
      #include health.yaml port=8000
      initialDelaySeconds: 10
      periodSeconds: 10
      timeoutSeconds: 10
      failureThreshold: 3
    #include helper-container.yaml read_only=false
