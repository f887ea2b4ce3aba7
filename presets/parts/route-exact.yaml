- path: {type: Exact, value: @path@}
  headers:
    #include route-header.yaml
- path: {type: Exact, value: @path@/}
  headers:
    #include route-header.yaml
