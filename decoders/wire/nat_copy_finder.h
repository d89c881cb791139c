// A capture that is taken at a NAT, a container's bridge or a relay shows each packet twice, under two sets
// of addresses. This finds such copies by their bytes, and gives each the addresses of its original.
#pragma once

#include <array>
#include <map>

#include "decoders/capture/datagram_reader.h"
#include "decoders/wire/packet.h"

namespace acreplay::wire {

class NatCopyFinder {
 public:
  // Copies are no further apart than this.
  static constexpr std::int64_t kMostApartUs = 2'000'000;

  // A packet that was taken for an original.
  struct Sighting {
    std::uint64_t signature = 0;
    std::int64_t time_us = 0;
    std::uint16_t id = 0;
    Direction direction{};
    Endpoint client, server;
  };

  const Sighting& remember(const Datagram& datagram, const Packet& packet, Direction direction);

  // If this datagram of a new flow is a copy of `original`, or of any recent packet, that whole flow is a
  // copy.
  bool learn(const Datagram& datagram, const Packet& packet, const Sighting& original);
  bool learn(const Datagram& datagram, const Packet& packet);

  // Whether its original may still come: another client's flow is at about the same place.
  bool may_precede_its_original(const Datagram& datagram, const Packet& packet) const;

  // Whether this packet of that other flow shows that it will not.
  static bool has_gone_past(const Packet& packet, const Packet& awaited);

  // None unless its flow is a copy.
  std::optional<Datagram> original_of(const Datagram& datagram) const;

 private:
  struct Original {
    Endpoint client;
    IpAddress host;
    int port_shift;
  };

  std::array<Sighting, 256> recent_;  // A ring.
  std::size_t remembered_ = 0;
  std::map<std::pair<Endpoint, IpAddress>, Original> originals_;  // By the copy's client and server.
};

}  // namespace acreplay::wire
