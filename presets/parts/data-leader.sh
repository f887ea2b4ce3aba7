#include find-leader.sh
START_RANK=0
#include prepare.sh
#include serve.sh
  #include data-flags.sh
  --api-server-count "${VLLM_API_SERVER_COUNT:-8}" "${flags[@]}"
