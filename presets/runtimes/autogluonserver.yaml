# AutoGluon models.
#include python-server.yaml server=autogluonserver
  supportedModelFormats:
    - {name: autogluon, version: "1", autoSelect: true, priority: 1}
