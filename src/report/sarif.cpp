#include <fmt/core.h>

#include <set>

#include "core/text.hpp"
#include "llmrender/yaml.hpp"
#include "report/entry.hpp"

namespace llmrender::report {
namespace {

std::string uri_of(std::string_view path) {
  constexpr std::string_view unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : without_prefix(path, "./")) {
    if (unreserved.find(c) == std::string_view::npos) {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    } else {
      uri += c;
    }
  }
  return uri;
}

Value message(std::string_view text) { return text.empty() ? Value() : Value::map({{"text", text}}); }

Value location_of(const Spot& spot) {
  const Location& at = spot.location;
  Value region = Value::map({{"startLine", at.line}, {"startColumn", at.column}});
  return Value::map({{"physicalLocation", Value::map({{"artifactLocation", Value::map({{"uri", uri_of(at.file)}})},
                                                      {"region", std::move(region)}})},
                     {"message", message(spot.label)}});
}

Value result_of(const Entry& entry) {
  Value result = Value::map(
      {{"ruleId", entry.code}, {"level", severity_name(entry.severity)}, {"message", message(full_message(entry))}});
  if (entry.spot.location.line != 0) result.set("locations", Value::list(location_of(entry.spot)));
  Value related;
  for (const Spot& spot : entry.related) {
    if (spot.location.line == 0) continue;
    const std::size_t id = related.size();  // The schema wants related locations to differ.
    related.push(location_of(spot)).set("id", id);
  }
  result.set("relatedLocations", std::move(related));
  return result;
}

}  // namespace

std::string sarif_report(const std::vector<Entry>& entries) {
  std::set<std::string_view> codes;
  Value results = Value::list();
  for (const Entry& entry : entries) {
    codes.insert(entry.code);
    results.push(result_of(entry));
  }
  Value rules = Value::list();
  for (const std::string_view code : codes) {
    rules.push(Value::map({{"id", code}, {"shortDescription", message(replace_all(code, "-", " "))}}));
  }
  Value driver = Value::map({{"name", "llmrender"}, {"rules", std::move(rules)}});
  Value run = Value::map({{"tool", Value::map({{"driver", std::move(driver)}})},
                          {"columnKind", "unicodeCodePoints"},
                          {"results", std::move(results)}});
  return to_json(Value::map({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                             {"version", "2.1.0"},
                             {"runs", Value::list(std::move(run))}}));
}

}  // namespace llmrender::report
