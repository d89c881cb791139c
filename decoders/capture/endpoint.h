#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

namespace acreplay::inline capture {

// An IPv4 address is kept as IPv6 maps it: ::ffff:a.b.c.d.
using IpAddress = std::array<std::uint8_t, 16>;
inline constexpr IpAddress kMappedIpv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
inline constexpr std::size_t kIpv4At = 12;

constexpr IpAddress ipv4_address(std::array<std::uint8_t, 4> parts) {
  IpAddress address = kMappedIpv4;
  for (std::size_t i = 0; i < parts.size(); ++i) address[kIpv4At + i] = parts[i];
  return address;
}

struct Endpoint {
  IpAddress address{};
  std::uint16_t port = 0;

  bool is_ipv4() const;
  std::string host() const;  // "10.0.0.2" or "2001:db8::1".
  std::string text() const;  // "10.0.0.2:9000" or "[2001:db8::1]:9000".
  friend auto operator<=>(const Endpoint&, const Endpoint&) = default;
};

}  // namespace acreplay::inline capture
