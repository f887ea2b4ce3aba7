#include "k8s/hash.hpp"

#include <md5.h>
#include <sha2.h>

#include <array>
#include <cstdint>

namespace llmrender::k8s {
namespace {

const std::uint8_t* bytes_of(std::string_view data) {
  return reinterpret_cast<const std::uint8_t*>(data.empty() ? "" : data.data());
}

}  // namespace

std::string md5_hex(std::string_view data) {
  std::array<char, MD5_DIGEST_STRING_LENGTH> hex{};
  return MD5Data(bytes_of(data), data.size(), hex.data());
}

std::string sha256_hex(std::string_view data) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> hex{};
  return SHA256Data(bytes_of(data), data.size(), hex.data());
}

}  // namespace llmrender::k8s
