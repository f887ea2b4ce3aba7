# Optional, so that pods start without the Secret while TLS is off.
- name: tls-certs
  secret:
    secretName: "{{ ChildName .ObjectMeta.Name `-kserve-self-signed-certs` }}"
    optional: true
