#pragma once

// Opt-in: the only header that needs a library besides the standard one. Your program provides nlohmann/json.
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>

#include "llmrender/value.hpp"

namespace llmrender {

/// The same data as an `nlohmann::json`, or as an `nlohmann::ordered_json` to keep the order of keys.
/// Origins stay behind.
template <class Json = nlohmann::json>
Json to_nlohmann(const Value& value) {
  if (value.is_bool()) return Json(value.boolean());
  if (value.is_integer()) return Json(value.integer());
  if (value.is_real()) return Json(value.real());
  if (value.is_string()) return Json(std::string(value.text()));
  if (value.is_null()) return Json(nullptr);
  Json json = value.is_list() ? Json::array() : Json::object();
  for (const Value& item : value.items()) json.push_back(to_nlohmann<Json>(item));
  for (const Member& member : value.members()) json[member.key] = to_nlohmann<Json>(member.value);
  return json;
}

/// The same data as a `Value`, without positions. An integer too large for `std::int64_t` becomes a real, and
/// binary data null.
template <class Json>
Value from_nlohmann(const Json& json) {
  if (json.is_boolean()) return json.template get<bool>();
  if (json.is_string()) return json.template get<std::string>();
  if (json.is_number()) {
    constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
    const bool too_large = json.is_number_unsigned() && json.template get<std::uint64_t>() > largest;
    if (json.is_number_float() || too_large) return json.template get<double>();
    return json.template get<std::int64_t>();
  }
  if (!json.is_structured()) return {};
  Value value = json.is_array() ? Value::list() : Value::map();
  for (auto child = json.begin(); child != json.end(); ++child) {
    if (json.is_array()) {
      value.push(from_nlohmann(*child));
    } else {
      value.add(child.key(), from_nlohmann(*child));
    }
  }
  return value;
}

}  // namespace llmrender
