// Picks the game's packets out of a capture, and says whose each is and whether it is sound.
#pragma once

#include "decoders/capture/datagram_reader.h"
#include "decoders/wire/connection.h"

namespace acreplay::wire {

struct GamePacket {
  const Datagram& datagram;
  const Packet& packet;
  Direction direction;
  std::uint32_t connection;  // From 0, in the order in which they appear.
  PacketCheck judgement;
  std::uint64_t missing;  // On its connection, so far.
  bool with_gdle;         // By its connection's handshake.

  const Endpoint& client() const { return direction == Direction::ToServer ? datagram.from : datagram.to; }
};

enum class PacketFault : std::uint8_t { Cut, Malformed };

class PacketSink {
 public:
  virtual ~PacketSink() = default;

  // In file order, but that the first packets of a flow wait until one shows which end is the client.
  // A copy from the other side of a NAT has the addresses of its original.
  virtual void packet(const GamePacket& packet) = 0;
  // A datagram of the game that cannot be read as a packet.
  virtual void unreadable(const Datagram& datagram, PacketFault fault) = 0;
  // The connection has been silent for so long that it is surely over.
  virtual void idle(std::uint32_t /*connection*/) {}
};

// Throws InputError past the limit on connections.
CaptureFacts read_packets(const Capture& capture, const Warn& warn, const Progress& progress,
                          PacketSink& sink);

}  // namespace acreplay::wire
