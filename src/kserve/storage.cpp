#include "kserve/storage.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "k8s/pod.hpp"
#include "kserve/containers.hpp"

namespace llmrender::kserve {
namespace {

constexpr Rule mount_rule{"model-mount", "Mounts the volume that holds the model"};
constexpr Rule initializer_rule{"storage-initializer", "Downloads the model before the server starts"};
constexpr Rule hugging_face_rule{"hugging-face-defaults", "Turns on fast downloads from Hugging Face"};
constexpr Rule confidential_rule{"confidential-model", "Has the storage initializer decrypt the model"};
constexpr Rule modelcar_rule{"modelcar", "Serves an OCI model from a sidecar, through a shared process namespace"};
constexpr Rule image_volume_rule{"image-volume", "Mounts an OCI model as an image volume"};

// Go's `path.Clean`.
std::string clean_path(std::string_view path) {
  const bool rooted = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view step : split(path, '/')) {
    if (step.empty() || step == ".") continue;
    if (step == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (step != ".." || !rooted) {
      kept.push_back(step);
    }
  }
  if (rooted) return cat("/", join(kept, "/"));
  return kept.empty() ? "." : join(kept, "/");
}

std::string shell_quoted(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) return std::string(text);
  return cat("'", replace_all(text, "'", "'\\''"), "'");
}

Value make_mount(const ModelMount& mount, bool read_only) {
  return Value::map({{"name", mount.volume},
                     {"mountPath", mount.path},
                     {"subPath", unless_empty(mount.sub_path)},
                     {"readOnly", read_only ? Value(true) : Value()}});
}

Value make_volume(const ModelMount& mount) {
  if (mount.claim.empty()) return Value::map({{"name", mount.volume}, {"emptyDir", Value::map()}});
  return Value::map({{"name", mount.volume}, {"persistentVolumeClaim", Value::map({{"claimName", mount.claim}})}});
}

Value& serving_container(Value& pod, std::string_view name, const Value& uri) {
  Value* container = k8s::find_container(pod, name);
  if (!container) {
    throw refusal("not-found", uri, cat("the pod has no container `", name, "` to attach the OCI model to"));
  }
  return *container;
}

Value image_of(const Value& uri) {
  const auto parsed = parse_oci_uri(uri.text());
  return derived(uri, parsed ? parsed->image : uri.text());
}

Value modelcar_container(const StorageSettings& settings, std::string name, const Value& image, Value script) {
  return Value::map({{"name", std::move(name)},
                     {"image", unless_empty(image)},
                     {"args", Value::list("sh", "-c", std::move(script))},
                     {"resources", settings.modelcar_resources},
                     {"terminationMessagePolicy", "FallbackToLogsOnError"}});
}

// Kubernetes turns `$$` into `$`, so the shell sees its own process id.
std::string link_script(std::string_view path) {
  std::string script = cat("ln -sf /proc/$$$$/root/models ", shell_quoted(path), " && sleep infinity");
  return path == model_directory ? script : cat("mkdir -p ", shell_quoted(directory_of(path)), " && ", script);
}

std::string prefetch_script(std::string_view image) {
  return cat("echo 'Pre-fetching modelcar ", image,
             ": ' && [ -d /models ] && [ \"$$(ls -A /models)\" ] && echo 'OK ... Prefetched and valid (/models "
             "exists)' || (echo 'NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)' && "
             "exit 1)");
}

}  // namespace

std::string directory_of(std::string_view path) { return clean_path(path.substr(0, path.rfind('/') + 1)); }

std::string parent_directory(std::string_view path) {
  std::string parent = directory_of(path);
  return parent == "." ? "/" : parent;
}

std::string common_parent(std::span<const std::string_view> paths) {
  if (paths.size() < 2) return paths.empty() ? std::string() : std::string(paths.front());
  std::vector<std::string_view> common = split(trim(paths.front(), "/"), '/');
  for (const std::string_view path : paths.subspan(1)) {
    const auto steps = split(trim(path, "/"), '/');
    common.erase(std::mismatch(common.begin(), common.end(), steps.begin(), steps.end()).first, common.end());
  }
  return cat("/", join(common, "/"));
}

std::string volume_name_for(std::string_view path) { return replace_all(trim(path, "/"), "/", "-"); }

ModelMount claim_mount(const Value& uri, std::string volume, Value path) {
  const Cut parts = cut(without_prefix(uri.text(), "pvc://"), "/");
  return {.volume = std::move(volume),
          .path = std::move(path),
          .claim = derived(uri, parts.before),
          .sub_path = derived(uri, parts.after)};
}

void add_model_mount(Value& pod, std::string_view container, const ModelMount& mount) {
  const auto mount_in = [&](Value* target, bool read_only) {
    if (!target || find_named((*target)["volumeMounts"], mount.volume)) return false;
    target->edit("volumeMounts").push(stamped(make_mount(mount, read_only), mount_rule));
    return true;
  };
  if (mount_in(k8s::find_container(pod, container), mount.read_only) ||
      mount_in(k8s::find_init_container(pod, container), false)) {
    k8s::add_volume_if_absent(pod, stamped(make_volume(mount), mount_rule));
  }
}

Value make_initializer(const StorageSettings& settings, Value args) {
  return stamped(Value::map({{"name", initializer_name},
                             {"image", settings.image},
                             {"args", std::move(args)},
                             {"resources", settings.resources},
                             {"terminationMessagePolicy", "FallbackToLogsOnError"}}),
                 initializer_rule);
}

void add_hugging_face_defaults(Value& initializer) {
  const auto add = [&](std::string_view name, std::string_view value) {
    k8s::add_env_if_absent(initializer, stamped(k8s::env_var(name, value), hugging_face_rule));
  };
  add("HF_HUB_ENABLE_HF_TRANSFER", "1");
  add("HF_XET_HIGH_PERFORMANCE", "1");
  add("HF_XET_NUM_CONCURRENT_RANGE_GETS", "8");
}

void add_confidential_env(Value& initializer, const Value& resource_id) {
  overwrite_env(initializer, stamped(k8s::env_var("CONFIDENTIAL_ENABLED", "true"), confidential_rule));
  if (resource_id.empty()) return;
  overwrite_env(initializer, stamped(k8s::env_var("CONFIDENTIAL_RESOURCE_ID", resource_id), confidential_rule));
}

std::optional<OciUri> parse_oci_uri(std::string_view uri) {
  const Cut parts = cut(uri, "://");
  if (!parts.found) return std::nullopt;
  if (parts.before == "oci") return OciUri{{}, parts.after};
  if (!parts.before.starts_with("oci+") || parts.before == "oci+") return std::nullopt;
  return OciUri{without_prefix(parts.before, "oci+"), parts.after};
}

void attach_modelcar(const StorageSettings& settings, Value& pod, std::string_view container, const Value& uri,
                     const Value& path, std::size_t index) {
  const std::string suffix = index == 0 ? "" : cat("-", std::to_string(index));
  // The sidecar puts a link at `path`, so both mount the directory above it.
  const ModelMount shared{.volume = cat(download_volume, suffix), .path = derived(path, parent_directory(path.text()))};

  Value& server = serving_container(pod, container, uri);
  overwrite_env(server, stamped(k8s::env_var("MODEL_INIT_MODE", "async"), modelcar_rule));
  k8s::add_mount_if_absent(server, stamped(make_mount(shared, false), modelcar_rule));
  if (settings.modelcar_user) server.edit("securityContext").set("runAsUser", settings.modelcar_user);
  k8s::add_volume_if_absent(pod, stamped(make_volume(shared), modelcar_rule));
  pod.set("shareProcessNamespace", stamped(true, modelcar_rule));

  std::string name = cat("modelcar", suffix);
  if (k8s::find_container(pod, name)) return;
  const Value image = image_of(uri);
  Value sidecar = modelcar_container(settings, std::move(name), image, derived(path, link_script(path.text())));
  sidecar.set("volumeMounts", Value::list(make_mount(shared, false)));
  if (settings.modelcar_user) sidecar.edit("securityContext").set("runAsUser", settings.modelcar_user);
  pod.edit("containers").push(stamped(std::move(sidecar), modelcar_rule));

  Value prefetch =
      modelcar_container(settings, cat("modelcar-init", suffix), image, derived(uri, prefetch_script(image.text())));
  pod.edit("initContainers").push(stamped(std::move(prefetch), modelcar_rule));
}

void attach_image_volume(Value& pod, std::string_view container, const Value& uri, const Value& path) {
  ModelMount mount{.volume = volume_name_for(path.text()), .path = path, .sub_path = "models"};
  if (mount.volume.empty()) mount.volume = "oci-model";

  Value& server = serving_container(pod, container, uri);
  for (const Value& other : server["volumeMounts"].items()) {
    if (other["mountPath"].text() != path.text() || other["name"].text() == mount.volume) continue;
    throw refusal("conflicting-fields", uri,
                  cat("the OCI model cannot be mounted at `", path.text(), "`, where container `", container,
                      "` has volume `", other["name"].text(), "`"))
        .related(other, "the other mount")
        .hint("mount that volume somewhere else");
  }
  k8s::add_mount_if_absent(server, stamped(make_mount(mount, true), image_volume_rule));
  Value source = Value::map({{"reference", unless_empty(image_of(uri))}, {"pullPolicy", "IfNotPresent"}});
  k8s::add_volume_if_absent(
      pod, stamped(Value::map({{"name", mount.volume}, {"image", std::move(source)}}), image_volume_rule));
}

}  // namespace llmrender::kserve
