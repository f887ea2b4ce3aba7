## ZeroMQ binds to addresses only, and the leader's DNS record may lag behind its pod.
## DP_ADDRESS and START_RANK keep KServe's names, since VLLM_ADDITIONAL_ARGS can refer to them.
for ((try = 0; try < ${DP_ADDRESS_RESOLVE_ATTEMPTS:-30}; try++)); do
  read -r DP_ADDRESS _ < <(getent hosts "$LWS_LEADER_ADDRESS") && break
  sleep 1
done
echo "leader: ${DP_ADDRESS:=$LWS_LEADER_ADDRESS}"
