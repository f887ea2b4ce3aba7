# Helm 4 runs a post-renderer only as a plugin: helm plugin install THIS_FOLDER
apiVersion: v1
type: postrenderer/v1
name: llmrender
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: llmrender
      args: [filter]
