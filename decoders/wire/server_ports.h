// A connection uses two of the server's ports, P and P+1. The client sends to P, but for its
// ConnectResponse and keep-alives; the server may send from either.
#pragma once

#include <map>

#include "decoders/wire/packet.h"

namespace acreplay::wire {

// Which connections one client has with one host.
class ServerPorts {
 public:
  struct Pair {
    std::optional<std::uint32_t> connection;  // The latest on these ports; for the caller to set.
    bool settled = false;                     // If not, its port may turn out to be P+1.
  };

  // Makes the pair if it is new.
  Pair& pair_of(const Packet& packet, Direction direction, std::uint16_t server_port);

  bool uses(std::uint16_t port) const { return pairs_.contains(port) || pairs_.contains(port - 1); }

 private:
  Pair& with_first_port(int port);
  Pair& with_either_port(int port);

  std::map<int, Pair> pairs_;  // By P.
};

}  // namespace acreplay::wire
