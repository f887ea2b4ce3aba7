## The two servers must agree on the kind of model, and each needs a writable place for the files.
- {name: LATENCY_MODEL_TYPE, value: xgboost}
- {name: LATENCY_OBJECTIVE_TYPE, value: mean}
- {name: @prefix@_TTFT_MODEL_PATH, value: @folder@/ttft.joblib}
- {name: @prefix@_TTFT_SCALER_PATH, value: @folder@/ttft_scaler.joblib}
- {name: @prefix@_TTFT_GATED_MODEL_PATH, value: @folder@/ttft_gated.joblib}
- {name: @prefix@_TPOT_MODEL_PATH, value: @folder@/tpot.joblib}
- {name: @prefix@_TPOT_SCALER_PATH, value: @folder@/tpot_scaler.joblib}
- {name: @prefix@_TPOT_GATED_MODEL_PATH, value: @folder@/tpot_gated.joblib}
