# Argo CD has no health check of its own for a LeaderWorkerSet.
# kubectl -n argocd patch configmap argocd-cm --patch-file health-patch.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.leaderworkerset.x-k8s.io_LeaderWorkerSet: |
    local status = obj.status or {}
    local wanted = obj.spec.replicas or 1
    local ready = status.readyReplicas or 0
    local updated = status.updatedReplicas or 0
    local current = (status.observedGeneration or obj.metadata.generation) == obj.metadata.generation
    local health = {status = "Progressing"}
    health.message = ready .. " of " .. wanted .. " groups are ready, " .. updated .. " up to date"
    if current and ready >= wanted and updated >= wanted then
      health.status = "Healthy"
    end
    return health
