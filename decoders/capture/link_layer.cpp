#include "decoders/capture/link_layer.h"

#include <fmt/format.h>

#include "core/ids.h"

namespace acreplay::inline capture {
namespace {

struct LinkLayout {
  LinkType link;
  std::string_view name;
  std::size_t header_size;
  std::optional<std::size_t> type_at;  // Without one, the IP version speaks for itself.
};

constexpr std::array kLinkLayouts{
    LinkLayout{LinkType::Ethernet, "Ethernet", 14, 12},
    LinkLayout{LinkType::Null, "loopback", 4},
    LinkLayout{LinkType::Loop, "loopback", 4},
    LinkLayout{LinkType::LinuxCooked, "Linux cooked", 16, 14},
    LinkLayout{LinkType::LinuxCooked2, "Linux cooked v2", 20, 0},
    LinkLayout{LinkType::RawIp, "raw IP", 0},
    LinkLayout{LinkType::RawIpOfLinux, "raw IP", 0},
    LinkLayout{LinkType::RawIpOfOpenBsd, "raw IP", 0},
    LinkLayout{LinkType::RawIpv4, "raw IPv4", 0},
    LinkLayout{LinkType::RawIpv6, "raw IPv6", 0},
};

constexpr bool is_vlan_tag(std::uint16_t type) { return type == 0x8100 || type == 0x88A8 || type == 0x9100; }
constexpr bool is_ip(std::uint16_t type) { return type == 0x0800 || type == 0x86DD; }

}  // namespace

std::string link_type_name(LinkType link) {
  const auto layout = std::ranges::find(kLinkLayouts, link, &LinkLayout::link);
  return layout != kLinkLayouts.end() ? std::string(layout->name) : fmt::format("link type {}", raw(link));
}

std::optional<Bytes> ip_packet_in(LinkType link, Bytes frame) {
  const auto layout = std::ranges::find(kLinkLayouts, link, &LinkLayout::link);
  if (layout == kLinkLayouts.end()) return std::nullopt;
  if (frame.size() < layout->header_size) return Bytes{};
  Cursor payload(frame.subspan(layout->header_size));
  if (!layout->type_at) return payload.rest();
  std::uint16_t type = Cursor(frame.subspan(*layout->type_at)).big_u16("type");
  while (is_vlan_tag(type) && payload.remaining() >= 4) {
    payload.take(2, "tag");
    type = payload.big_u16("type");
  }
  return is_ip(type) ? payload.rest() : Bytes{};
}

}  // namespace acreplay::inline capture
