#include "decoders/capture/link_layer.h"

#include <fmt/format.h>

#include "core/ids.h"
#include "decoders/io/byte_writer.h"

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
    LinkLayout{LinkType::Wifi, "802.11", 0},
    LinkLayout{LinkType::WifiWithRadiotap, "802.11 with radiotap", 0},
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

// Empty unless this is an 802.11 data frame that holds IP in the clear.
Bytes ip_packet_in_wifi(Bytes frame) {
  using namespace std::string_view_literals;
  constexpr std::string_view kSnap = "\xAA\xAA\x03\0\0\0"sv;
  constexpr std::size_t kShortestHeader = 24;
  if (frame.size() < kShortestHeader || (frame[0] & 0x0F) != 0x08) return {};
  const bool has_qos = (frame[0] & 0x80) != 0, has_four_addresses = (frame[1] & 0x03) == 0x03;
  const bool has_ht_control = has_qos && (frame[1] & 0x80) != 0;
  const std::size_t header =
      kShortestHeader + (has_four_addresses ? 6 : 0) + (has_qos ? 2 : 0) + (has_ht_control ? 4 : 0);
  // Some drivers pad the header to a multiple of 4, and some leave the cipher's header in what they decrypt.
  for (const std::size_t extra : {0U, 2U, 8U, 10U}) {
    Cursor body(frame.subspan(std::min(frame.size(), header + extra)));
    if (body.remaining() >= kSnap.size() + 2 && as_text(body.take(kSnap.size(), "LLC")) == kSnap)
      return is_ip(body.big_u16("type")) ? body.rest() : Bytes{};
  }
  return {};
}

Bytes after_radiotap(Bytes frame) {
  if (frame.size() < 4) return {};
  return frame.subspan(std::min<std::size_t>(frame.size(), Cursor(frame.subspan(2)).u16("length")));
}

}  // namespace

std::string link_type_name(LinkType link) {
  const auto layout = std::ranges::find(kLinkLayouts, link, &LinkLayout::link);
  return layout != kLinkLayouts.end() ? std::string(layout->name) : fmt::format("link type {}", raw(link));
}

std::optional<Bytes> ip_packet_in(LinkType link, Bytes frame) {
  const auto layout = std::ranges::find(kLinkLayouts, link, &LinkLayout::link);
  if (layout == kLinkLayouts.end()) return std::nullopt;
  if (link == LinkType::Wifi) return ip_packet_in_wifi(frame);
  if (link == LinkType::WifiWithRadiotap) return ip_packet_in_wifi(after_radiotap(frame));
  // pktmon labels a wireless adapter's frames as Ethernet.
  if (const Bytes packet = link == LinkType::Ethernet ? ip_packet_in_wifi(frame) : Bytes{}; !packet.empty())
    return packet;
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
