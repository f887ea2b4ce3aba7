httpGet:
  path: /health
  port: @port@
  scheme: "HTTP{{ if .GlobalConfig.EnableTLS }}S{{ end }}"
