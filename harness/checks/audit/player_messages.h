// What passed between a client and the server about its own player, in one visit. The rules that look at
// several such messages need them sorted, and need to look ahead, so they wait for the visit's end.
#pragma once

#include "harness/checks/capture/player_log.h"
#include "harness/checks/sender/message_rules.h"

namespace acreplay::audit {

// Keeps messages as their bytes, which is the smallest form.
class MessageTape {
 public:
  struct Entry {
    std::int64_t time_us;
    std::size_t offset;
    std::uint32_t size, frame;
    ObjectId object;  // Whom a message of the server's is about. None for the client's.
    bool is_fresh, overtaken;
  };

  void add(const wire::Message& message, std::int64_t played_us, ObjectId object = ObjectId::None,
           bool is_fresh = true);
  std::span<const Entry> entries() const { return entries_; }
  wire::Message message_of(const Entry& entry) const;

 private:
  std::vector<Entry> entries_;
  std::string bytes_;
};

// One game action of the client's.
struct ClientAction {
  wire::Message message;
  std::uint32_t chain =
      0;  // Two actions are linked if they have the same: no `order` between them is missing.
  bool is_sound = true;
  std::variant<std::monostate, wire::MoveToState, wire::AutonomousPosition, wire::Jump> body;

  const wire::MoveToState* keys() const { return std::get_if<wire::MoveToState>(&body); }
  const wire::AutonomousPosition* report() const { return std::get_if<wire::AutonomousPosition>(&body); }
  const wire::Jump* jump() const { return std::get_if<wire::Jump>(&body); }
  const wire::StampedPosition& pose() const;  // Of one of those three.

  bool is_linked_to(const ClientAction& other) const { return chain == other.chain; }
  double seconds_since(const wire::Message& earlier) const {
    return static_cast<double>(message.time_us - earlier.time_us) / 1e6;
  }
};

using ClientActions = std::vector<const ClientAction*>;

// One value of a stamp, as the server gave it to the player.
struct GivenStamp {
  std::int64_t time_us;
  std::uint16_t instance, value;
};
enum class EchoedStamp : std::uint8_t { Instance, ServerControl, Teleport, Force };

struct ServerMovement {
  wire::Message message;
  wire::UpdateMotion sent;
};
struct ServerVelocity {
  wire::Message message;
  wire::Vector velocity;
};

// It borrows the tape.
struct PlayerMessages {
  std::vector<ClientAction> actions;  // By `order`, as are the lists that point into it.
  ClientActions motions;              // All of the next three.
  ClientActions keys, reports, jumps;

  // The server's fresh messages about the player, in the order of the file.
  std::array<std::vector<GivenStamp>, 4> stamps;  // By EchoedStamp.
  std::vector<std::int64_t> creations_us;
  std::vector<ServerMovement> movements;
  std::vector<ServerVelocity> velocities;

  capture_check::PlayerLog log;  // For the pairing of echoes.
};

// Also judges each of the client's messages by itself.
PlayerMessages player_messages_on(const MessageTape& tape, const wire::Visit& visit, sender::Tallies& client);

// A Jump of which it is certain what keys were held.
struct SettledJump {
  const ClientAction *jump, *keys;
};

// Returns the settled jumps that keep `jump-axes`.
std::vector<SettledJump> judge_client(const PlayerMessages& exchange, sender::Tallies& client);
void judge_answers(const PlayerMessages& exchange, std::span<const SettledJump> jumps,
                   sender::Tallies& server);

}  // namespace acreplay::audit
