# What `tracing: {}` means: one trace in twenty, to a collector in the same namespace.
#include config.yaml name=tracing
spec:
  tracing:
    exporter: otlp
    exporterEndpoint: http://otel-collector:4317
    sampler: parentbased_traceidratio
    samplerArg: "0.05"
