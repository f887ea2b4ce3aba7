## What every container but the engine has in common.
imagePullPolicy: IfNotPresent
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  #include restricted.yaml
  #include no-capabilities.yaml
  readOnlyRootFilesystem: @read_only@
