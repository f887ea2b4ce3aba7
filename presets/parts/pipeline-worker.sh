#include find-leader.sh
#include prepare.sh
#include serve.sh
  #include pipeline-flags.sh
  --node-rank "$LWS_WORKER_INDEX" --headless "${flags[@]}"
