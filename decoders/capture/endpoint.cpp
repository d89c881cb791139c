#include "decoders/capture/endpoint.h"

#include <fmt/format.h>

#include <algorithm>

namespace acreplay::inline capture {
namespace {

// With the longest run of two or more zero groups written "::".
std::string ipv6_text(const IpAddress& address) {
  std::string text = ":";
  for (std::size_t at = 0; at < address.size(); at += 2) {
    text += fmt::format("{:x}:", address[at] << 8 | address[at + 1]);
  }
  for (std::string run = ":0:0:0:0:0:0:0:0:"; run.size() > 3; run.resize(run.size() - 2)) {
    const std::size_t at = text.find(run);
    if (at == std::string::npos) continue;
    text.replace(at, run.size(), "::");
    break;
  }
  if (!text.ends_with("::")) text.pop_back();
  return text.starts_with("::") ? text : text.substr(1);
}

}  // namespace

bool Endpoint::is_ipv4() const {
  return std::equal(address.begin(), address.begin() + kIpv4At, kMappedIpv4.begin());
}

std::string Endpoint::host() const {
  if (!is_ipv4()) return ipv6_text(address);
  return fmt::format("{}.{}.{}.{}", address[12], address[13], address[14], address[15]);
}

std::string Endpoint::text() const {
  return is_ipv4() ? fmt::format("{}:{}", host(), port) : fmt::format("[{}]:{}", host(), port);
}

}  // namespace acreplay::inline capture
