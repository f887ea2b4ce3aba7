#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kserve/settings.hpp"

// The ways in which a model reaches a pod. `pod` is always a pod spec. Each function stamps what it adds.
namespace llmrender::kserve {

inline constexpr std::string_view model_directory = "/mnt/models";
inline constexpr std::string_view initializer_name = "storage-initializer";
inline constexpr std::string_view download_volume = "kserve-provision-location";
inline constexpr std::string_view claim_volume = "kserve-pvc-source";

// The directory above a cleaned `path`, as Go's `filepath.Dir` gives it.
std::string directory_of(std::string_view path);
// The same, but `/` where that gives `.`.
std::string parent_directory(std::string_view path);
// The deepest directory that holds all the paths; a lone path is its own.
std::string common_parent(std::span<const std::string_view> paths);
// `/mnt/models` gives `mnt-models`.
std::string volume_name_for(std::string_view path);

struct ModelMount {
  std::string volume;
  Value path;
  bool read_only = true;  // An init container may always write.
  Value claim;            // If empty, the volume is an emptyDir.
  Value sub_path;
};
// The mount for `pvc://claim/sub/path`.
ModelMount claim_mount(const Value& uri, std::string volume, Value path);
// Mounts in the container or init container of that name, and adds the volume. Does nothing if there is no such
// container, or if it has a mount of that volume.
void add_model_mount(Value& pod, std::string_view container, const ModelMount& mount);

// The download container; `args` alternates URIs and destinations.
Value make_initializer(const StorageSettings& settings, Value args);
void add_hugging_face_defaults(Value& initializer);
void add_confidential_env(Value& initializer, const Value& resource_id);

// `oci://image`, or `oci+mode://image`.
struct OciUri {
  std::string_view mode;
  std::string_view image;
};
std::optional<OciUri> parse_oci_uri(std::string_view uri);

// Both take either form of URI, and refuse if the pod has no such container.
// A pod's first modelcar has index 0.
void attach_modelcar(const StorageSettings& settings, Value& pod, std::string_view container, const Value& uri,
                     const Value& path, std::size_t index = 0);
void attach_image_volume(Value& pod, std::string_view container, const Value& uri, const Value& path);

}  // namespace llmrender::kserve
