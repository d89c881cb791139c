#include "decoders/wire/nat_copy_finder.h"

#include <cstdlib>

namespace acreplay::wire {
namespace {

std::uint64_t signature_of(const Packet& packet) {
  return std::uint64_t{packet.sequence} << 32 | packet.checksum;
}

std::pair<Endpoint, Endpoint> client_and_server(const Datagram& datagram, Direction direction) {
  return direction == Direction::ToServer ? std::pair(datagram.from, datagram.to)
                                          : std::pair(datagram.to, datagram.from);
}

// No translator changes the client's port and nothing else: that is a second client on one machine.
bool may_be_translated(const Datagram& datagram, const NatCopyFinder::Sighting& original) {
  const auto [client, server] = client_and_server(datagram, original.direction);
  const bool is_same_machines =
      client.address == original.client.address && server.address == original.server.address;
  return original.signature != 0 && client != original.server &&
         std::abs(datagram.time_us - original.time_us) <= NatCopyFinder::kMostApartUs &&
         !(is_same_machines && (client == original.client || server == original.server));
}

}  // namespace

const NatCopyFinder::Sighting& NatCopyFinder::remember(const Datagram& datagram, const Packet& packet,
                                                       Direction direction) {
  const bool to_server = direction == Direction::ToServer;
  return recent_[remembered_++ % recent_.size()] = {signature_of(packet),
                                                    datagram.time_us,
                                                    packet.id,
                                                    direction,
                                                    to_server ? datagram.from : datagram.to,
                                                    to_server ? datagram.to : datagram.from};
}

bool NatCopyFinder::learn(const Datagram& datagram, const Packet& packet, const Sighting& original) {
  // A keep-alive is the same from everybody.
  const bool is_unique = packet.sequence != 0 || !packet.has(PacketFlag::Command);
  if (signature_of(packet) != original.signature || !is_unique || !may_be_translated(datagram, original))
    return false;
  const auto [client, server] = client_and_server(datagram, original.direction);
  originals_[{client, server.address}] = {original.client, original.server.address,
                                          original.server.port - server.port};
  return true;
}

bool NatCopyFinder::learn(const Datagram& datagram, const Packet& packet) {
  return std::ranges::any_of(recent_,
                             [&](const Sighting& original) { return learn(datagram, packet, original); });
}

bool NatCopyFinder::may_precede_its_original(const Datagram& datagram, const Packet& packet) const {
  constexpr std::int64_t kMostAhead = 32;
  return packet.sequence != 0 && std::ranges::any_of(recent_, [&](const Sighting& other) {
           const auto sequence = static_cast<std::int64_t>(other.signature >> 32);
           return other.id == packet.id && std::abs(packet.sequence - sequence) <= kMostAhead &&
                  other.client != datagram.from && other.client != datagram.to &&
                  may_be_translated(datagram, other);
         });
}

bool NatCopyFinder::has_gone_past(const Packet& packet, const Packet& awaited) {
  return packet.id == awaited.id && packet.sequence >= awaited.sequence &&
         signature_of(packet) != signature_of(awaited) &&
         packet.evident_direction() == awaited.evident_direction();
}

std::optional<Datagram> NatCopyFinder::original_of(const Datagram& datagram) const {
  if (originals_.empty()) return std::nullopt;
  for (const Direction direction : {Direction::ToServer, Direction::ToClient}) {
    const auto [client, server] = client_and_server(datagram, direction);
    const auto found = originals_.find({client, server.address});
    if (found == originals_.end()) continue;
    const Original& original = found->second;
    Datagram translated = datagram;
    translated.from = original.client;
    translated.to = {original.host, static_cast<std::uint16_t>(server.port + original.port_shift)};
    if (direction == Direction::ToClient) std::swap(translated.from, translated.to);
    return translated;
  }
  return std::nullopt;
}

}  // namespace acreplay::wire
