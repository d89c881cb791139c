#include "decoders/wire/packet.h"

#include "decoders/wire/message.h"

namespace acreplay::wire {
namespace {

constexpr std::uint32_t kKnownFlags = 0x0F7FFF07;
constexpr std::uint32_t kOptionalHeaderFlags = 0x0F7FFF00;
constexpr std::uint32_t kChecksumPlaceholder = 0xBADD70DD;

// Of the optional header at `cursor`.
BOOST_FORCEINLINE std::size_t optional_header_size(PacketFlag flag, const Cursor& cursor) {
  using enum PacketFlag;
  switch (flag) {
    case Ack:
    case EchoRequest: return 4;
    case Flow: return 6;
    case ServerSwitch:
    case WorldLoginRequest:
    case ConnectResponse:
    case NetError:
    case NetErrorDisconnect:
    case Command:
    case TimeSync:
    case EchoResponse: return 8;
    case LogonServerAddr: return 16;
    case Referral:
    case ConnectRequest: return 32;
    case RequestRetransmit:
    case RejectRetransmit: return 4 + std::size_t{4} * Cursor(cursor).u32("count");
    case LoginRequest: return cursor.remaining();
    default: return 0;
  }
}

// They come in rising order of flag bit.
BOOST_FORCEINLINE void skip_optional_headers(std::uint32_t flags, Cursor& cursor) {
  for (flags &= kOptionalHeaderFlags; flags != 0; flags &= flags - 1) {
    const PacketFlag lowest{1U << std::countr_zero(flags)};
    cursor.take(optional_header_size(lowest, cursor), "optional header");
  }
}

std::optional<Direction> direction_of(const Fragment& fragment) {
  if (fragment.queue == 2 || fragment.queue == 3) return Direction::ToServer;
  if (fragment.queue == 9 || fragment.queue == 10) return Direction::ToClient;
  const std::optional<Envelope> envelope = fragment.index == 0 ? read_envelope(fragment.data) : std::nullopt;
  if (!envelope) return std::nullopt;
  if (envelope->is_action()) return Direction::ToServer;
  if (envelope->is_event()) return Direction::ToClient;
  const OpcodeInfo* info = find_opcode(envelope->opcode);
  return info != nullptr ? info->direction : std::nullopt;
}

bool read_into(Packet& packet, Bytes datagram) try {
  Cursor header(datagram), body(datagram.subspan(kPacketHeaderSize));
  packet.sequence = header.u32("sequence");
  packet.flags = header.u32("flags");
  packet.checksum = header.u32("checksum");
  packet.id = header.u16("id");
  packet.header_hash =
      packet_hash(datagram.first(kPacketHeaderSize)) - packet.checksum + kChecksumPlaceholder;
  skip_optional_headers(packet.flags, body);
  packet.optional_headers = datagram.subspan(kPacketHeaderSize, body.offset());
  packet.fragments = body.rest();
  if (!packet.has(PacketFlag::Fragments) && !body.at_end()) return false;
  packet.body_hash = packet_hash(packet.optional_headers);
  while (!body.at_end()) {
    const Bytes start = body.rest();
    const Fragment fragment = read_fragment(body);
    if (fragment.index >= fragment.count) return false;
    // The header is whole words, so one hash of both is the sum of the two.
    packet.body_hash += packet_hash(start.first(kFragmentHeaderSize + fragment.data.size()));
  }
  return true;
} catch (const ShortRead&) {
  return false;
}

}  // namespace

std::uint32_t packet_hash(Bytes bytes) {
  auto sum = static_cast<std::uint32_t>(bytes.size() << 16);
  const std::size_t words = bytes.size() / 4;
  for (std::size_t i = 0; i < words; ++i) sum += Cursor(bytes.subspan(i * 4, 4)).u32("word");
  int shift = 32;
  for (const std::uint32_t left_over : bytes.subspan(words * 4)) sum += left_over << (shift -= 8);
  return sum;
}

bool starts_like_packet(Bytes start, std::size_t size) {
  if (start.size() < kPacketHeaderSize) return false;
  Cursor header(start);
  header.u32("sequence");
  const std::uint32_t flags = header.u32("flags");
  header.take(8, "checksum, id and time");
  return flags != 0 && (flags & ~kKnownFlags) == 0 && header.u16("size") == size - kPacketHeaderSize;
}

std::optional<Packet> read_packet(Bytes datagram) {
  std::optional<Packet> packet;  // Filled in where it lies, since a copy costs as much as the reading.
  if (starts_like_packet(datagram, datagram.size()) && !read_into(packet.emplace(), datagram)) packet.reset();
  return packet;
}

Bytes Packet::optional_header(PacketFlag flag) const {
  if (!has(flag)) return {};
  Cursor cursor(optional_headers);
  skip_optional_headers(flags & (raw(flag) - 1), cursor);
  return cursor.take(optional_header_size(flag, cursor), "optional header");
}

ConnectRequest Packet::connect_request() const {
  Cursor cursor(optional_header(PacketFlag::ConnectRequest));
  cursor.f64("server time");
  ConnectRequest request{cursor.u64("cookie")};
  request.ids[raw(Direction::ToClient)] = id;
  request.ids[raw(Direction::ToServer)] = static_cast<std::uint16_t>(cursor.u32("client id"));
  request.keys[raw(Direction::ToClient)] = cursor.u32("server's key");
  request.keys[raw(Direction::ToServer)] = cursor.u32("client's key");
  return request;
}

std::optional<Direction> Packet::evident_direction() const {
  using enum PacketFlag;
  if (has(LoginRequest, WorldLoginRequest, ConnectResponse, Command)) return Direction::ToServer;
  if (has(ConnectRequest, Referral, ServerSwitch)) return Direction::ToClient;
  for (Cursor cursor(fragments); !cursor.at_end();) {
    if (const std::optional<Direction> direction = direction_of(read_fragment(cursor))) return direction;
  }
  return std::nullopt;
}

}  // namespace acreplay::wire
