#pragma once

#include <array>
#include <bit>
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

// Several are compared for each packet, and the arrays' own == calls memcmp.
constexpr bool is_same_address(const IpAddress& a, const IpAddress& b) {
  const auto one = std::bit_cast<std::array<std::uint64_t, 2>>(a),
             other = std::bit_cast<std::array<std::uint64_t, 2>>(b);
  return one[0] == other[0] && one[1] == other[1];
}

struct Endpoint {
  IpAddress address{};
  std::uint16_t port = 0;

  bool is_ipv4() const;
  std::string host() const;  // "10.0.0.2" or "2001:db8::1".
  std::string text() const;  // "10.0.0.2:9000" or "[2001:db8::1]:9000".
  friend bool operator==(const Endpoint& a, const Endpoint& b) {
    return a.port == b.port && is_same_address(a.address, b.address);
  }
  friend auto operator<=>(const Endpoint&, const Endpoint&) = default;
};

}  // namespace acreplay::inline capture
