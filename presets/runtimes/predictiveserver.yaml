# scikit-learn, XGBoost and LightGBM in one image. Used only when named.
#include python-server.yaml server=predictiveserver
        - --framework={{.Annotations.modelFormat}}
        - --nthread=1
  multiModel: false
  supportedModelFormats:
    - {name: sklearn, version: "1", autoSelect: false, priority: 3}
    - {name: xgboost, version: "2", autoSelect: false, priority: 3}
    - {name: lightgbm, version: "4", autoSelect: false, priority: 3}
