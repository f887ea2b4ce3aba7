# RDMA between nodes pins memory and opens raw devices.
capabilities: {drop: [ALL], add: [IPC_LOCK, SYS_RAWIO, NET_RAW]}
