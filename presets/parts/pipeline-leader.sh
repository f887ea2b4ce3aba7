#include find-leader.sh
#include prepare.sh
#include serve.sh
  #include pipeline-flags.sh
  --node-rank 0 "${flags[@]}"
