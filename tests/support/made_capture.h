// Makes small captures for tests.
#pragma once

#include <string>
#include <vector>

#include "decoders/capture/datagram_reader.h"
#include "decoders/wire/encode.h"
#include "decoders/wire/packet.h"

namespace acreplay::test {

Endpoint ipv4_endpoint(std::uint8_t last_byte, std::uint16_t port);  // 10.0.0.x.

std::string made_fragment(std::uint64_t blob_id, std::string_view data, std::uint16_t queue,
                          std::uint16_t index = 0, std::uint16_t count = 1);

// `body` is the optional headers and the fragments. It is sealed if they fit `flags`.
std::string made_packet(std::uint32_t sequence, std::uint32_t flags, std::string_view body,
                        std::uint32_t key_word = 0);

// A datagram of a capture, to be changed and written again.
struct KeptDatagram {
  std::int64_t time_us;
  Endpoint from, to;
  std::string payload;
};
std::vector<KeptDatagram> datagrams_of(std::string_view capture);
std::string pcap_of(const std::vector<KeptDatagram>& datagrams);

// In other projects' formats. The server's first port must be 9000.
std::string as_dereth_datagrams(std::string_view capture);
std::string as_dereth_messages(std::string_view capture);
std::string as_holtburger(std::string_view capture);

// A capture with no handshake. Change the public members between calls as the story needs.
class MadeCapture {
 public:
  Endpoint client = ipv4_endpoint(2, 50000);
  Endpoint server = ipv4_endpoint(1, 9000);
  std::int64_t time_us = 1'700'000'000'000'000;
  ObjectId player{0x50000001};  // The recipient of game events.
  bool like_ace = false;        // In its blob ids.
  std::uint32_t next_action_order = 1, next_event_order = 1;

  MadeCapture& wait(double seconds);

  // Each in packets of its own, in the direction that opcodes.tsv gives. The flags of `body` say which
  // of its optional fields are written.
  MadeCapture& send(wire::Opcode opcode, const wire::Body& body = wire::Undecoded{});
  MadeCapture& send_bytes(wire::Direction direction, std::string_view message);
  MadeCapture& send_datagram(wire::Direction direction, std::string_view payload);

  std::string pcap() const;

 private:
  std::string records_;
  std::array<std::uint32_t, 2> next_sequence_{2, 2};
  std::uint32_t next_blob_ = 1;
};

}  // namespace acreplay::test
