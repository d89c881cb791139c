#include "decoders/capture/ip_layer.h"

#include <cstdlib>

namespace acreplay::inline capture {
namespace {

enum class Protocol : std::uint8_t {
  HopByHop = 0,
  Udp = 17,
  Ipv6 = 41,
  Routing = 43,
  Fragment = 44,
  DestinationOptions = 60,
};

constexpr std::size_t kIpv4Header = 20, kIpv6Header = 40, kExtensionUnit = 8;
constexpr std::size_t kMostPendingDatagrams = 256, kMostFragments = 256, kMostBytesHeld = 2 << 16;
constexpr std::int64_t kJoinTimeoutUs = 30'000'000;  // After which an id may be used again.

template <std::size_t kSize>
void read_address(Cursor& cursor, IpAddress& address) {
  address = kMappedIpv4;
  std::memcpy(address.data() + address.size() - kSize, cursor.take(kSize, "address").data(), kSize);
}

// Only a fragment is trimmed to IP's length. In a whole datagram UDP's own length is the one to trust.
void set_bytes(IpPayload& payload, Bytes rest, std::size_t stated) {
  payload.cut = stated > rest.size();
  payload.bytes = payload.is_fragment() && stated != 0 && !payload.cut ? rest.first(stated) : rest;
}

bool read_ipv6(Bytes packet, IpPayload& payload) {
  if (packet.size() < kIpv6Header) return false;
  Cursor cursor(packet);
  cursor.take(4, "flow");
  const std::size_t end = kIpv6Header + cursor.big_u16("length");
  auto next = cursor.read<Protocol>("next header");
  cursor.u8("hop limit");
  read_address<16>(cursor, payload.from);
  read_address<16>(cursor, payload.to);
  while (next != Protocol::Udp) {
    if (cursor.remaining() < kExtensionUnit || payload.is_fragment()) return false;
    const Protocol extension = std::exchange(next, cursor.read<Protocol>("next header"));
    const std::size_t rest = cursor.u8("length") * kExtensionUnit + 6;
    if (extension == Protocol::Fragment) {
      const std::uint16_t place = cursor.big_u16("offset");
      payload.offset = place & 0xFFF8U;
      payload.more_follows = (place & 1) != 0;
      payload.id = cursor.big_u32("id");
      continue;
    }
    const bool skippable = extension == Protocol::HopByHop || extension == Protocol::Routing ||
                           extension == Protocol::DestinationOptions;
    if (!skippable || rest > cursor.remaining()) return false;
    cursor.take(rest, "options");
  }
  set_bytes(payload, cursor.rest(), end - std::min(end, cursor.offset()));
  return true;
}

bool read_ipv4(Bytes packet, IpPayload& payload) {
  Cursor cursor(packet);
  const std::size_t header = (cursor.u8("version") & 0xFU) * std::size_t{4};
  if (header < kIpv4Header || header > packet.size()) return false;
  cursor.u8("service");
  const std::size_t end = cursor.big_u16("length");
  payload.id = cursor.big_u16("id");
  const std::uint16_t place = cursor.big_u16("offset");
  payload.offset = (place & 0x1FFFU) * 8;
  payload.more_follows = (place & 0x2000) != 0;
  cursor.u8("time to live");
  const auto protocol = cursor.read<Protocol>("protocol");
  cursor.u16("checksum");
  read_address<4>(cursor, payload.from);
  read_address<4>(cursor, payload.to);
  if (protocol == Protocol::Ipv6) return !payload.is_fragment() && read_ipv6(packet.subspan(header), payload);
  set_bytes(payload, packet.subspan(header), end - std::min(end, header));
  return protocol == Protocol::Udp;
}

}  // namespace

bool read_ip(Bytes packet, IpPayload& payload) {
  if (packet.size() < kIpv4Header) return false;
  const int version = Cursor(packet).u8("version") >> 4;
  return version == 4 ? read_ipv4(packet, payload) : version == 6 && read_ipv6(packet, payload);
}

std::optional<Bytes> IpJoiner::add(const IpPayload& fragment, std::int64_t time_us) {
  const auto pending = pending_for(fragment, time_us);
  if (fragment.cut || pending->fragments.size() == kMostFragments || pending->bytes_held > kMostBytesHeld)
    return std::nullopt;
  if (pending->fragments.try_emplace(fragment.offset, fragment.bytes.begin(), fragment.bytes.end()).second) {
    pending->bytes_held += fragment.bytes.size();
    if (!fragment.more_follows) pending->size = fragment.offset + fragment.bytes.size();
    if (assemble(*pending)) {
      joined_fragments_ += pending->fragments.size() - 1;
      pending_.erase(pending);
      return whole_;
    }
  }
  return std::nullopt;
}

std::deque<IpJoiner::Pending>::iterator IpJoiner::pending_for(const IpPayload& fragment,
                                                              std::int64_t time_us) {
  const auto found = std::ranges::find_if(pending_, [&](const Pending& pending) {
    return pending.id == fragment.id && pending.from == fragment.from && pending.to == fragment.to &&
           std::abs(time_us - pending.time_us) < kJoinTimeoutUs;
  });
  if (found != pending_.end()) return found;
  if (pending_.size() == kMostPendingDatagrams) {
    pending_.pop_front();
    ++given_up_;
  }
  return pending_.insert(pending_.end(), {fragment.from, fragment.to, fragment.id, time_us});
}

bool IpJoiner::assemble(const Pending& pending) {
  if (!pending.size || pending.bytes_held < *pending.size) return false;
  whole_.clear();
  for (const auto& [offset, bytes] : pending.fragments) {
    if (offset > whole_.size()) return false;
    whole_.resize(std::max(whole_.size(), offset + bytes.size()));
    std::ranges::copy(bytes, whole_.begin() + offset);
  }
  return true;
}

}  // namespace acreplay::inline capture
