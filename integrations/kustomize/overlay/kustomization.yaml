# kustomize build --enable-alpha-plugins --enable-exec .
#
# Without both flags kustomize skips llmrender, and says nothing.
# Keep llmrender in the last overlay: a namespace or prefix that comes later misses routes and arguments.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: llm
namePrefix: prod-
resources:
  - ../base
transformers:
  - llmrender-function.yaml
configurations:
  - name-references.yaml
