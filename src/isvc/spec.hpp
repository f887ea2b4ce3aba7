#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "llmrender/value.hpp"

// Questions about the parts of a decoded InferenceService.
namespace llmrender::isvc {

// The fields that came before `model`, in the order in which the defaulter looks for one. Each names its format.
inline constexpr std::array<std::string_view, 10> framework_fields{
    "sklearn", "tensorflow", "xgboost", "pytorch", "triton", "onnx", "huggingface", "pmml", "lightgbm", "paddle"};

// One way in which a component says what to run.
struct Implementation {
  std::string_view field;  // `model`, a framework, `art` or `containers`.
  const Value* value;      // Of that field.
  const Value* server;     // The map with the main container's fields; may be null data.

  bool is_custom() const { return field == "containers"; }
  // Null if it names none. A custom container names its model in `STORAGE_URI`.
  Value storage_uri() const;
  const Value& storage() const { return (*server)["storage"]; }
};

// A sound component has exactly one.
std::vector<Implementation> predictor_implementations(const Value& predictor);
std::vector<Implementation> extra_implementations(const Value& transformer_or_explainer);

// Whether the predictor has no model of its own, and loads TrainedModels instead.
bool is_multi_model(const Value& predictor);

// The members of `value` that belong to a struct which Go inlines in it, such as `core.Container`.
Value part_of(const Value& value, std::string_view type_name);

// Whether the limits ask for an NVIDIA GPU or a slice of one.
bool uses_nvidia_gpu(const Value& container);

// `<service>-<suffix>`
Value component_name(const Value& service, std::string_view suffix);
Value predictor_name(const Value& service, const Value& predictor);

}  // namespace llmrender::isvc
