// One datagram of the game: a header, optional headers, and fragments of messages.
#pragma once

#include <cstdint>
#include <optional>

#include "decoders/io/cursor.h"
#include "decoders/wire/opcodes.h"

namespace acreplay::wire {

enum class PacketFlag : std::uint32_t {
  Retransmission = 0x1,
  Keyed = 0x2,
  Fragments = 0x4,
  ServerSwitch = 0x100,
  LogonServerAddr = 0x200,
  Referral = 0x800,
  RequestRetransmit = 0x1000,
  RejectRetransmit = 0x2000,
  Ack = 0x4000,
  Disconnect = 0x8000,
  LoginRequest = 0x10000,
  WorldLoginRequest = 0x20000,
  ConnectRequest = 0x40000,
  ConnectResponse = 0x80000,
  NetError = 0x100000,
  NetErrorDisconnect = 0x200000,
  Command = 0x400000,
  TimeSync = 0x1000000,
  EchoRequest = 0x2000000,
  EchoResponse = 0x4000000,
  Flow = 0x8000000,
};

inline constexpr std::size_t kPacketHeaderSize = 20, kChecksumAt = 8, kFragmentHeaderSize = 16;

struct Fragment {
  std::uint64_t blob_id = 0;
  std::uint16_t count = 0, index = 0, queue = 0;
  Bytes data;
};

// Throws ShortRead, which it cannot do on the `fragments` of a Packet.
BOOST_FORCEINLINE Fragment read_fragment(Cursor& cursor) {
  Cursor header(cursor.take(kFragmentHeaderSize, "fragment"));
  Fragment fragment{header.u64("blob id"), header.u16("count")};
  const std::size_t size = header.u16("size");
  fragment.index = header.u16("index");
  fragment.queue = header.u16("queue");
  fragment.data = cursor.take(size - kFragmentHeaderSize, "fragment");  // Too small a size wraps, and fails.
  return fragment;
}

struct ConnectRequest {
  std::uint64_t cookie = 0;
  std::array<std::uint32_t, 2> keys{};  // Indexed by Direction, as is the next.
  std::array<std::uint16_t, 2> ids{};   // What each side will put in its headers.
};

inline constexpr std::uint64_t kCookieOfGdle = 0x43991E0B588AC8BE;  // It gives every client the same one.

// Borrows the datagram.
struct Packet {
  std::uint32_t sequence = 0, flags = 0, checksum = 0;
  std::uint16_t id = 0;  // The sender's.
  Bytes optional_headers, fragments;
  std::uint32_t header_hash = 0, body_hash = 0;

  template <class... Flags>
  bool has(Flags... any_of) const {
    return (flags & (raw(any_of) | ...)) != 0;
  }

  // The word of the key stream that the checksum implies; 0 in a sound packet that is not keyed.
  std::uint32_t key_word() const { return (checksum - header_hash) ^ body_hash; }
  std::uint32_t checksum_with(std::uint32_t key_word) const { return header_hash + (body_hash ^ key_word); }

  bool is_handshake() const {
    return has(PacketFlag::ConnectRequest) && !has(PacketFlag::Keyed) && key_word() == 0;
  }

  Bytes optional_header(PacketFlag flag) const;  // Empty if it is absent.
  ConnectRequest connect_request() const;        // The packet must have one.

  // None if nothing in it says who sent it. An EchoRequest does not: some servers send them too.
  std::optional<Direction> evident_direction() const;
};

// Whether the first bytes of a datagram of that size are a packet's header.
bool starts_like_packet(Bytes start, std::size_t size);

// None unless the headers and fragments fill the datagram exactly. The checksum is not judged.
std::optional<Packet> read_packet(Bytes datagram);

std::uint32_t packet_hash(Bytes bytes);

}  // namespace acreplay::wire
