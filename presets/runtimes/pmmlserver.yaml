# PMML models.
#include python-server.yaml server=pmmlserver
  supportedModelFormats:
    - {name: pmml, version: "3", autoSelect: true, priority: 1}
    - {name: pmml, version: "4", autoSelect: true, priority: 1}
