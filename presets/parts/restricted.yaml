allowPrivilegeEscalation: false
runAsNonRoot: true
seccompProfile: {type: RuntimeDefault}
