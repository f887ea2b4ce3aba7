#pragma once

#include <string>
#include <string_view>

namespace llmrender::k8s {

// Digests in lower-case hexadecimal. They make names, and protect nothing.
std::string md5_hex(std::string_view data);
std::string sha256_hex(std::string_view data);

}  // namespace llmrender::k8s
