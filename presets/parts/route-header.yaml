- type: Exact
  name: "{{ .GlobalConfig.ModelBasedRoutingHeaderName }}"
  value: publishers/{{ .ObjectMeta.Namespace }}/models/{{ .Spec.Model.Name }}
