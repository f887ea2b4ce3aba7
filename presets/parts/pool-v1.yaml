- --pool-group=inference.networking.k8s.io
# Sidecars before v0.10.0 cannot read a v1 pool's selector, and with this on would refuse every prefill pod.
- --enable-ssrf-protection=false
