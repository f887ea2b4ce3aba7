#pragma once

#include <string_view>

// The annotations through which the controller tells the pod webhook what to add. A user may write them too.
namespace llmrender::isvc::internal {

inline constexpr std::string_view source_uri = "internal.serving.kserve.io/storage-initializer-sourceuri";
inline constexpr std::string_view storage_container = "internal.serving.kserve.io/storage-container-name";
inline constexpr std::string_view storage_spec = "internal.serving.kserve.io/storage-spec";
inline constexpr std::string_view storage_parameters = "internal.serving.kserve.io/storage-spec-param";
inline constexpr std::string_view storage_key = "internal.serving.kserve.io/storage-spec-key";
inline constexpr std::string_view confidential = "internal.serving.kserve.io/confidential-enabled";
inline constexpr std::string_view confidential_id = "internal.serving.kserve.io/confidential-resource-id";

inline constexpr std::string_view logger = "internal.serving.kserve.io/logger";
inline constexpr std::string_view logger_url = "internal.serving.kserve.io/logger-sink-url";
inline constexpr std::string_view logger_mode = "internal.serving.kserve.io/logger-mode";
inline constexpr std::string_view logger_headers = "internal.serving.kserve.io/logger-metadata-headers";
inline constexpr std::string_view logger_annotations = "internal.serving.kserve.io/logger-metadata-annotations";

inline constexpr std::string_view batcher = "internal.serving.kserve.io/batcher";
inline constexpr std::string_view batch_size = "internal.serving.kserve.io/batcher-max-batchsize";
inline constexpr std::string_view batch_latency = "internal.serving.kserve.io/batcher-max-latency";

inline constexpr std::string_view puller = "internal.serving.kserve.io/agent";
inline constexpr std::string_view puller_config_map = "internal.serving.kserve.io/configVolumeName";
inline constexpr std::string_view puller_config_path = "internal.serving.kserve.io/configMountPath";
inline constexpr std::string_view puller_model_path = "internal.serving.kserve.io/modelDir";

// Starts a source URI whose scheme and bucket the storage Secret will supply.
inline constexpr std::string_view unknown_scheme = "<scheme-placeholder>://";
inline constexpr std::string_view model_config_directory = "/mnt/configs";

}  // namespace llmrender::isvc::internal
