#include "decoders/wire/packet_reader.h"

#include <fmt/format.h>

#include <cstdlib>
#include <deque>
#include <set>
#include <vector>

#include "decoders/io/text.h"
#include "decoders/wire/nat_copy_finder.h"
#include "decoders/wire/server_ports.h"

namespace acreplay::wire {
namespace {

constexpr std::size_t kMostConnections = 100'000;
constexpr std::size_t kMostUndecided = 1024, kMostAwaiting = 64;
constexpr std::uint64_t kPacketsBetweenSweeps = 1 << 15;
constexpr std::int64_t kIdleUs = 3'600'000'000;

// A client, and the address of a server that it talks to.
struct Peers {
  Endpoint client;
  IpAddress host;

  // The port comes first, since it is the quickest to compare.
  friend bool operator<(const Peers& a, const Peers& b) {
    if (a.client.port != b.client.port) return a.client.port < b.client.port;
    return is_same_address(a.client.address, b.client.address)
               ? !is_same_address(a.host, b.host) && a.host < b.host
               : a.client.address < b.client.address;
  }
};

Peers peers_of(const Datagram& datagram, Direction direction) {
  if (direction == Direction::ToServer) return {datagram.from, datagram.to.address};
  return {datagram.to, datagram.from.address};
}

bool is_between(const Datagram& datagram, Direction direction, const Peers& peers) {
  const Endpoint& client = direction == Direction::ToServer ? datagram.from : datagram.to;
  const Endpoint& server = direction == Direction::ToServer ? datagram.to : datagram.from;
  return client == peers.client && is_same_address(server.address, peers.host);
}

constexpr std::array kDirections{Direction::ToClient, Direction::ToServer};

// For a flow that never shows which end is which. None if it is too doubtful to be the game at all.
std::optional<Direction> direction_by_ports(const Datagram& datagram, const Packet& packet) {
  const auto is_usual = [](const Endpoint& end) { return end.port >= 9000 && end.port <= 9013; };
  const bool from_usual = is_usual(datagram.from), to_usual = is_usual(datagram.to);
  if (from_usual == to_usual && packet.has(PacketFlag::EchoRequest, PacketFlag::EchoResponse))
    return packet.has(PacketFlag::EchoRequest) ? Direction::ToServer : Direction::ToClient;
  if (!from_usual && !to_usual && packet.has(PacketFlag::Keyed)) return std::nullopt;
  const bool to_server = from_usual != to_usual ? to_usual : datagram.to.port < datagram.from.port;
  return to_server ? Direction::ToServer : Direction::ToClient;
}

class PacketClassifier {
 public:
  PacketClassifier(const std::string& capture, PacketSink& sink) : capture_(capture), sink_(sink) {}

  void take(const Datagram& datagram) {
    while (!awaiting_.empty() && ends_the_wait(datagram)) stop_awaiting();
    classify(datagram, true);
    // Those that waited for an original come after it, as duplicates.
    while (std::exchange(original_has_come_, false)) {
      for (const HeldDatagram& held : std::exchange(awaiting_, {})) classify(held.datagram, true);
    }
  }

  void finish() {
    while (!awaiting_.empty()) stop_awaiting();
    while (!undecided_.empty()) settle_oldest();
  }

 private:
  void classify(const Datagram& seen, bool may_wait) {
    const std::optional<Datagram> original = nat_copies_.original_of(seen);
    const Datagram& datagram = original ? *original : seen;
    const std::optional<Packet> packet = datagram.is_cut() ? std::nullopt : read_packet(datagram.payload);
    const std::optional<Route> route = known_route(datagram);
    const bool sound = packet && (packet->has(PacketFlag::Keyed) || packet->key_word() == 0);
    if (!sound && !(route && route->ports->uses(route->server_port))) {
      if (datagram.is_cut() && starts_like_packet(datagram.payload, datagram.size)) {
        sink_.unreadable(datagram, PacketFault::Cut);
      }
    } else if (!packet) {
      sink_.unreadable(datagram, datagram.is_cut() ? PacketFault::Cut : PacketFault::Malformed);
    } else if (route) {
      deliver(datagram, *packet, *route);
    } else if (!original && nat_copies_.learn(datagram, *packet)) {
      classify(datagram, false);
    } else if (may_wait &&
               (is_awaiting(datagram) || nat_copies_.may_precede_its_original(datagram, *packet))) {
      hold(awaiting_, datagram);
    } else {
      take_first_of_flow(datagram, *packet);
    }
  }

  using Flow = std::pair<const Peers, ServerPorts>;
  struct Route {
    ServerPorts* ports;
    Direction direction;
    std::uint16_t server_port;
  };
  struct HeldDatagram {
    Datagram datagram;
    std::vector<std::uint8_t> bytes;  // What its payload borrows.
  };
  struct Tracked {
    Connection connection;
    std::optional<std::uint32_t> earlier;  // The one before it on the same ports.
    std::int64_t last_time_us = 0;
    bool awake = false;
  };

  static void hold(std::deque<HeldDatagram>& queue, const Datagram& datagram) {
    HeldDatagram& held =
        queue.emplace_back(HeldDatagram{datagram, {datagram.payload.begin(), datagram.payload.end()}});
    held.datagram.payload = held.bytes;
  }

  bool is_awaiting(const Datagram& datagram) const {
    return std::ranges::any_of(awaiting_, [&](const HeldDatagram& held) {
      return std::ranges::any_of(kDirections, [&](Direction direction) {
        return is_between(datagram, direction, peers_of(held.datagram, Direction::ToServer)) ||
               is_between(datagram, direction, peers_of(held.datagram, Direction::ToClient));
      });
    });
  }

  bool ends_the_wait(const Datagram& next) const {
    const HeldDatagram& oldest = awaiting_.front();
    if (awaiting_.size() > kMostAwaiting ||
        std::abs(next.time_us - oldest.datagram.time_us) > NatCopyFinder::kMostApartUs)
      return true;
    const std::optional<Packet> packet = is_awaiting(next) ? std::nullopt : read_packet(next.payload);
    return packet && NatCopyFinder::has_gone_past(*packet, *read_packet(oldest.bytes));
  }

  // They were other clients' packets after all.
  void stop_awaiting() {
    for (const HeldDatagram& held : std::exchange(awaiting_, {})) classify(held.datagram, false);
  }

  static Route route_by(ServerPorts& ports, const Datagram& datagram, Direction direction) {
    return {&ports, direction, direction == Direction::ToServer ? datagram.to.port : datagram.from.port};
  }

  std::optional<Route> known_route(const Datagram& datagram) {
    for (Flow*& recent : recent_) {
      for (const Direction direction : kDirections) {
        if (recent == nullptr || !is_between(datagram, direction, recent->first)) continue;
        std::swap(recent, recent_.front());
        return route_by(recent_.front()->second, datagram, direction);
      }
    }
    for (const Direction direction : kDirections) {
      const auto found = flows_.find(peers_of(datagram, direction));
      if (found == flows_.end()) continue;
      recent_ = {&*found, recent_.front()};
      return route_by(found->second, datagram, direction);
    }
    return std::nullopt;
  }

  void take_first_of_flow(const Datagram& datagram, const Packet& packet) {
    std::optional<Direction> direction = packet.evident_direction();
    if (!direction && clients_.contains(datagram.from)) direction = Direction::ToServer;
    if (!direction && clients_.contains(datagram.to)) direction = Direction::ToClient;
    if (direction)
      return deliver(datagram, packet,
                     route_by(open_flow(peers_of(datagram, *direction)), datagram, *direction));
    hold(undecided_, datagram);
    if (undecided_.size() > kMostUndecided) settle_oldest();
  }

  // Delivers the packets that were waiting for it.
  ServerPorts& open_flow(const Peers& peers) {
    clients_.insert(peers.client);
    ServerPorts& ports = flows_[peers];
    for (HeldDatagram& held : std::exchange(undecided_, {})) {
      nat_copies_.learn(held.datagram, *read_packet(held.bytes));
      held.datagram = nat_copies_.original_of(held.datagram).value_or(held.datagram);
      // A copy may belong to a flow that was open already.
      if (const std::optional<Route> route = known_route(held.datagram)) {
        deliver(held.datagram, *read_packet(held.bytes), *route);
      } else {
        undecided_.push_back(std::move(held));
      }
    }
    return ports;
  }

  void settle_oldest() {
    const HeldDatagram& oldest = undecided_.front();
    const std::size_t waiting = undecided_.size();
    if (const auto direction = direction_by_ports(oldest.datagram, *read_packet(oldest.bytes)))
      open_flow(peers_of(oldest.datagram, *direction));
    if (undecided_.size() == waiting) undecided_.pop_front();
  }

  void deliver(const Datagram& datagram, const Packet& packet, const Route& route) {
    std::optional<std::uint32_t>& latest =
        route.ports->pair_of(packet, route.direction, route.server_port).connection;
    if (!latest) latest = new_connection(datagram);
    if (packet.is_handshake()) latest = shake_hands(*latest, datagram, packet.connect_request());
    const std::uint32_t id =
        packet.is_handshake() ? *latest : connection_of(packet, route.direction, *latest);
    Tracked& tracked = connections_[id];
    tracked.last_time_us = datagram.time_us;
    if (!std::exchange(tracked.awake, true)) awake_.push_back(id);
    budget_.count_packet();
    Connection& connection = tracked.connection;
    const PacketCheck judgement = connection.judge(packet, route.direction, budget_);
    sink_.packet(
        {datagram, packet, route.direction, id, judgement, connection.missing(), connection.is_gdles()});
    const NatCopyFinder::Sighting& sighting = nat_copies_.remember(datagram, packet, route.direction);
    for (const HeldDatagram& held : awaiting_)
      original_has_come_ |= nat_copies_.learn(held.datagram, *read_packet(held.bytes), sighting);
    if (++packets_ % kPacketsBetweenSweeps == 0) rest_idle_connections(datagram.time_us);
  }

  // An earlier connection on the same ports may live on, as when a relay carries those of several servers.
  std::uint32_t connection_of(const Packet& packet, Direction direction, std::uint32_t latest) const {
    constexpr int kMostLive = 8;
    std::optional<std::uint32_t> tried = latest;
    for (int count = 0; tried && count < kMostLive; ++count, tried = connections_[*tried].earlier) {
      if (connections_[*tried].connection.has_id(direction, packet.id)) return *tried;
    }
    return latest;
  }

  // Returns the connection that is now on those ports.
  std::uint32_t shake_hands(std::uint32_t id, const Datagram& datagram, const ConnectRequest& request) {
    if (connections_[id].connection.accept(request, budget_)) return id;
    connections_[id].connection.rest();
    const std::uint32_t next = new_connection(datagram);
    connections_[next].earlier = id;
    connections_[next].connection.accept(request, budget_);
    return next;
  }

  std::uint32_t new_connection(const Datagram& datagram) {
    if (connections_.size() == kMostConnections) {
      throw InputError(fmt::format("{}: frame {}", capture_, datagram.frame),
                       fmt::format("more than the limit of {} connections", with_commas(kMostConnections)),
                       "split the capture, for example with editcap -c");
    }
    connections_.emplace_back();
    return static_cast<std::uint32_t>(connections_.size() - 1);
  }

  void rest_idle_connections(std::int64_t now_us) {
    std::erase_if(awake_, [&](std::uint32_t id) {
      Tracked& tracked = connections_[id];
      if (std::abs(now_us - tracked.last_time_us) < kIdleUs) return false;
      tracked.awake = false;
      tracked.connection.rest();
      sink_.idle(id);
      return true;
    });
  }

  const std::string& capture_;
  PacketSink& sink_;
  std::map<Peers, ServerPorts> flows_;
  std::array<Flow*, 2> recent_{};  // The latest first. Retail has a login server and a world server.
  std::set<Endpoint> clients_;
  std::deque<HeldDatagram> undecided_;  // Which end is the client?
  std::deque<HeldDatagram> awaiting_;   // Is this a copy of a packet that is yet to come?
  bool original_has_come_ = false;
  NatCopyFinder nat_copies_;
  std::vector<Tracked> connections_;
  std::vector<std::uint32_t> awake_;
  KeyBudget budget_;
  std::uint64_t packets_ = 0;
};

}  // namespace

CaptureFacts read_packets(const Capture& capture, const Warn& warn, const Progress& progress,
                          PacketSink& sink) {
  PacketClassifier classifier(capture.name, sink);
  CaptureFacts facts =
      read_datagrams(capture, warn, progress, [&](const Datagram& datagram) { classifier.take(datagram); });
  classifier.finish();
  return facts;
}

}  // namespace acreplay::wire
