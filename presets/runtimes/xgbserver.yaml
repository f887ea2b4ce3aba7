# XGBoost models.
#include python-server.yaml server=xgbserver
        - --nthread=1
  supportedModelFormats:
    - {name: xgboost, version: "2", autoSelect: true, priority: 1}
