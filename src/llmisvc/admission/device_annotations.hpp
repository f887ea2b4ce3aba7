#pragma once

#include <string_view>

// The annotations that ask for devices through dynamic resource allocation. KServe trims their values.
namespace llmrender::llmisvc {

inline constexpr std::string_view device_class_annotation = "serving.kserve.io/exp-dra-device-class";
inline constexpr std::string_view device_count_annotation = "serving.kserve.io/exp-dra-device-count";
inline constexpr std::string_view device_selector_annotation = "serving.kserve.io/exp-dra-cel-selector";
inline constexpr std::string_view device_container_annotation = "serving.kserve.io/exp-dra-container-name";

}  // namespace llmrender::llmisvc
