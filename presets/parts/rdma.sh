## Takes the active RoCE adapters, or failing those the InfiniBand ones. Each RoCE adapter votes for the index of its
## first IPv4 GID; index 3, usual under SR-IOV, wins a tie. Variables that are set already stay as they are.
if [[ $KSERVE_INFER_ROCE == true ]]; then
  roce= ib= gid= votes=([3]=1) most=1
  for dev in /sys/class/infiniband/*; do
    grep -qs ACTIVE "$dev/ports/1/state" || continue
    grep -qs InfiniBand "$dev/ports/1/link_layer" && ib+=,${dev##*/}
    slots=$(grep -ls "${KSERVE_INFER_IB_GID_INDEX_GREP:-RoCE v2}" "$dev"/ports/1/gid_attrs/types/*)
    [[ $slots && ${dev##*/} == mlx5_* ]] && roce+=,${dev##*/} || continue
    for slot in $slots; do
      slot=${slot##*/}
      grep -qs '^[0:]*:ffff:' "$dev/ports/1/gids/$slot" || continue
      (((votes[slot] += 2) > most)) && most=${votes[slot]} gid=$slot
      break
    done
  done
  hcas=${roce:-$ib} hcas=${hcas#,} nics=${hcas//,/:1,}:1 gid=${NCCL_IB_GID_INDEX:-$gid}
  [[ $hcas ]] && export NCCL_IB_HCA=${NCCL_IB_HCA:-$hcas} NVSHMEM_HCA_LIST=${NVSHMEM_HCA_LIST:-$nics} UCX_NET_DEVICES=${UCX_NET_DEVICES:-$nics}
  [[ $gid ]] && export NCCL_IB_GID_INDEX=$gid NVSHMEM_IB_GID_INDEX=${NVSHMEM_IB_GID_INDEX:-$gid} UCX_IB_GID_INDEX=${UCX_IB_GID_INDEX:-$gid}
  echo "RDMA adapters: ${hcas:-none}; GID index: ${gid:-none}"
fi
