# LightGBM models.
#include python-server.yaml server=lgbserver
        - --nthread=1
  supportedModelFormats:
    - {name: lightgbm, version: "4", autoSelect: true, priority: 1}
