apiVersion: v2
name: model
description: One LLM service, for llmrender to post-render
version: 0.1.0
