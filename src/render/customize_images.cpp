#include <algorithm>

#include "core/origins.hpp"
#include "core/text.hpp"
#include "render/customize.hpp"

namespace llmrender::pipeline {
namespace {

constexpr Rule image_rule{"image-override", "the `image` option replaces this image"};
constexpr Rule mirror_rule{"image-mirror", "the `mirror` option says where to pull this image from"};

constexpr std::string_view default_registry = "docker.io";

struct Image {
  std::string_view name;
  std::string_view version;  // `:tag`, `@digest`, both or nothing.

  explicit Image(std::string_view reference) {
    const std::string_view tagged = cut(reference, "@").before;
    // A colon before the last slash is a registry's port.
    const std::size_t last_part = tagged.rfind('/') + 1;
    name = tagged.substr(0, tagged.find(':', last_part));
    version = reference.substr(name.size());
  }
};

bool is_registry(std::string_view part) {
  return part.find_first_of(".:") != std::string_view::npos || part == "localhost";
}

// As a container runtime reads it: `python` is `docker.io/library/python`.
std::string full_name(std::string_view name) {
  auto [registry, path, has_slash] = cut(name, "/");
  if (!has_slash || !is_registry(registry)) {
    registry = default_registry;
    path = name;
  }
  if (registry == "index.docker.io") registry = default_registry;
  return cat(registry, registry == default_registry && !contains(path, "/") ? "/library/" : "/", path);
}

// How much of the full `name` the prefix covers; 0 if it does not match. A prefix may be a registry, an organisation
// or one repository.
std::size_t covered_length(std::string_view name, std::string_view prefix) {
  prefix = without_suffix(prefix, "/");
  const std::string qualified =
      is_registry(cut(prefix, "/").before) ? std::string(prefix) : cat(default_registry, "/", prefix);
  if (is_path_within(name, qualified)) return qualified.size();
  return name == full_name(prefix) ? name.size() : 0;
}

void replace_image(Value& image, std::string reference, const Rule& rule) {
  if (reference != image.text()) image.replace(stamped(std::move(reference), rule));
}

void apply_overrides(Value& image, const Customization::Pairs& overrides) {
  const Image current(image.text());
  const std::string name = full_name(current.name);
  const std::string* chosen = nullptr;
  for (const auto& [from, to] : overrides) {
    const Image named(from);
    if (full_name(named.name) != name) continue;
    // One that names this very tag beats one for all tags.
    if (named.version.empty() ? chosen == nullptr : named.version == current.version) chosen = &to;
  }
  if (chosen != nullptr)
    replace_image(image, Image(*chosen).version.empty() ? cat(*chosen, current.version) : *chosen, image_rule);
}

void apply_mirrors(Value& image, const Customization::Pairs& mirrors) {
  const Image current(image.text());
  const std::string name = full_name(current.name);
  std::size_t longest = 0;
  std::string_view chosen;
  for (const auto& [prefix, mirror] : mirrors) {
    if (const std::size_t length = covered_length(name, prefix); length > longest) {
      longest = length;
      chosen = without_suffix(mirror, "/");
    }
  }
  if (longest > 0) replace_image(image, cat(chosen, name.substr(longest), current.version), mirror_rule);
}

void override_image(Value* holder, std::string_view key, const Customization& customization) {
  Value* image = holder != nullptr ? holder->find(key) : nullptr;
  if (image == nullptr || image->text().empty()) return;
  apply_overrides(*image, customization.images);
  apply_mirrors(*image, customization.mirrors);
}

}  // namespace

void override_images(Value& object, const Customization& customization) {
  if (object["kind"].text() == "OpenTelemetryCollector") override_image(object.find("spec"), "image", customization);
  for (Value* pod : pod_specs_of(object)) {
    for (auto& [key, list] : pod->members()) {
      for (Value& item : list.items()) {
        if (is_one_of(key, {"containers", "initContainers"})) override_image(&item, "image", customization);
        if (key == "volumes") override_image(item.find("image"), "reference", customization);
      }
    }
  }
}

}  // namespace llmrender::pipeline
