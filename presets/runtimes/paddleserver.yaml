# PaddlePaddle models.
#include python-server.yaml server=paddleserver
  supportedModelFormats:
    - {name: paddle, version: "2", autoSelect: true, priority: 1}
