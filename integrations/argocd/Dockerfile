# The plugin's sidecar. From the top of the checkout:
#   docker build -f integrations/argocd/Dockerfile -t llmrender .
FROM debian:12-slim AS build
COPY . /src
RUN /src/scripts/run --version && strip /src/build/llmrender

# The program is static, and Argo CD starts it without a shell.
FROM scratch
COPY --from=build /src/build/llmrender /usr/local/bin/llmrender
COPY integrations/argocd/plugin.yaml /home/argocd/cmp-server/config/plugin.yaml
USER 999
ENTRYPOINT ["/usr/local/bin/llmrender"]
