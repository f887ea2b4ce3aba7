# scikit-learn models.
#include python-server.yaml server=sklearnserver
  supportedModelFormats:
    - {name: sklearn, version: "1", autoSelect: true, priority: 1}
