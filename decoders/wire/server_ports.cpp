#include "decoders/wire/server_ports.h"

namespace acreplay::wire {

ServerPorts::Pair& ServerPorts::pair_of(const Packet& packet, Direction direction,
                                        std::uint16_t server_port) {
  using enum PacketFlag;
  if (direction == Direction::ToClient) {
    return packet.is_handshake() ? with_first_port(server_port) : with_either_port(server_port);
  }
  if (!packet.has(ConnectResponse, Command) || packet.has(Fragments, Ack))
    return with_first_port(server_port);
  const auto same = pairs_.find(server_port);
  const bool sent_to_first =
      same != pairs_.end() && same->second.settled && !pairs_.contains(server_port - 1);
  return sent_to_first ? same->second : with_first_port(server_port - 1);
}

ServerPorts::Pair& ServerPorts::with_first_port(int port) {
  const auto [found, is_new] = pairs_.try_emplace(port);
  if (is_new) {
    const auto guessed = pairs_.find(port + 1);
    if (guessed != pairs_.end() && !guessed->second.settled) found->second = pairs_.extract(guessed).mapped();
  }
  found->second.settled = true;
  return found->second;
}

ServerPorts::Pair& ServerPorts::with_either_port(int port) {
  const auto below = pairs_.find(port - 1);
  if (below == pairs_.end() || !below->second.settled) return pairs_[port];
  // Two pairs that share a port cannot both be live, so it is the later one's.
  const auto same = std::next(below);
  const bool replaced =
      same != pairs_.end() && same->first == port && same->second.connection > below->second.connection;
  return replaced ? same->second : below->second;
}

}  // namespace acreplay::wire
