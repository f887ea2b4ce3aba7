#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace llmrender::go {

// Go's `url.URL`.
struct Url {
  std::string scheme;               // In lower case.
  std::string opaque;               // What follows `scheme:` when no slash does.
  std::optional<std::string> user;  // With its password, escaped.
  std::string host;                 // With its port, unescaped.
  std::string path;                 // Unescaped.
  std::optional<std::string> query;
  std::string fragment;  // Unescaped.

  // The input's own escapes, which are written back if nothing else in them needs one.
  std::string raw_path;
  std::string raw_fragment;
  bool omit_host = false;  // `scheme:/path`
};

// `url.Parse`. On failure, says why in `error` if that is given, without quoting any password.
std::optional<Url> parse_url(std::string_view text, std::string* error = nullptr);

// `URL.String`.
std::string to_string(const Url& url);

bool is_ipv4(std::string_view text);
bool is_ipv6(std::string_view text);

}  // namespace llmrender::go
