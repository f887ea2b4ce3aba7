# kustomize build --enable-alpha-plugins --enable-exec .
#
# As a generator llmrender runs first, so `patches` and `images` here reach its objects. Do not add `namespace`,
# `namePrefix` or `nameSuffix`: they would miss the names inside routes and arguments.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
generators:
  - llmrender-function.yaml
