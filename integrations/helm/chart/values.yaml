model: Qwen/Qwen3-8B
replicas: 2
