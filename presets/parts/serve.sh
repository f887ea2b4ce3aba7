## The start of the command. The including file goes on with its own flags, and ends with "${flags[@]}".
exec vllm serve /mnt/models --served-model-name "$model" "publishers/{{ .ObjectMeta.Namespace }}/models/$model" \
  --port @port@{{ with and @role@ @role@.Parallelism @role@.Parallelism.Tensor }} --tensor-parallel-size {{ . }}{{ end }}{{ if .GlobalConfig.EnableTLS }} \
  --ssl-certfile /var/run/kserve/tls/tls.crt --ssl-keyfile /var/run/kserve/tls/tls.key --enable-ssl-refresh{{ end }} \
