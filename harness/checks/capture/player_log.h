// The few messages of a visit that are evidence: the player's keys and jumps, the server's answers, and
// poses.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "decoders/wire/inspection.h"
#include "harness/checks/movement/movement_log.h"
#include "harness/checks/sender/sender_rules.h"
#include "harness/sources/capture/keys.h"
#include "harness/sources/capture/numbering_clues.h"
#include "harness/sources/capture/replay_clock.h"

namespace acreplay::capture_check {

// Those of the player's CreateObject or UpdateMotion.
struct PlayerStamps {
  ObjectId object{};
  std::uint16_t instance = 0, movement = 0, server_control = 0;
};

// An UpdateMotion.
struct Answer : PlayerStamps {
  Movement state;  // Of a move-to or turn-to, only the style.
  bool is_echo = false;
  bool is_move_to = false;
  bool long_jump = false;
  std::optional<float> run_rate;  // If it shows one.
};

// A MoveToState.
struct KeysSent {
  std::uint32_t order = 0;
  std::uint16_t server_control = 0;
  from_capture::Keys keys;
  bool on_ground = false;
  bool long_jump = false;
  bool overtaken = false;  // See wire::Message.
};

struct JumpSent {
  std::uint32_t order = 0;
  std::uint16_t server_control = 0;
  float extent = 1;
  float full_speed = 0;  // Upwards, at extent 1.
  wire::Vector velocity{};
};

struct PlayerEvent {
  std::uint32_t frame = 0;
  std::int64_t played_us = 0;
  std::variant<PlayerStamps, Answer, KeysSent, JumpSent> what;
};

// The `order` numbers of the client's game actions that can be relied on.
class ActionOrders {
 public:
  ActionOrders() = default;
  // One that came twice is as good as missing: nobody knows which copy the server took.
  explicit ActionOrders(std::vector<std::uint32_t> seen);

  bool has_all(std::uint32_t first, std::uint32_t last) const;
  bool came_twice(std::uint32_t order) const { return std::ranges::binary_search(repeated_, order); }

 private:
  struct Run {
    std::uint32_t first, last;
  };

  std::vector<Run> runs_;  // Rising, as is the next.
  std::vector<std::uint32_t> repeated_;
};

struct PlayerLog {
  wire::Visit visit;
  Numbering numbering{};
  // In the order of the file; but ACE takes the client's by their `order`, so there they are sorted among
  // their places. No two have the same `order`.
  std::vector<PlayerEvent> events;
  ActionOrders orders;
  std::uint64_t unusable = 0;    // Left out for a number that is none, or a repeated `order`.
  std::uint64_t impossible = 0;  // Breaches, by a single message of the client's, of what it must keep.
  movement::MovementLog movement;
  bool is_often_held_up = false;  // So many of the client's messages came late that their times say little.
};

// Decodes only what it keeps.
class PlayerLogger {
 public:
  explicit PlayerLogger(bool keeps_movement = true) : keeps_movement_(keeps_movement) {}

  // `player` is None for as long as that is not known.
  void see(const wire::Message& message, ObjectId player, wire::MalformedLog& malformed);
  // For a message that is already decoded, and is about the player. Keeps no movement.
  void see_keys(const wire::Message& message, const wire::Body& body);
  bool is_long() const { return events_.size() + from_client_ > 100; }
  PlayerLog finish(const wire::Visit& visit) &&;

 private:
  void add_action(const wire::Message& message, const wire::Body& body);
  void add_answer(const wire::Message& message, const PlayerStamps& stamps,
                  const wire::StampedMovement& sent);
  template <class What>
  void add(const wire::Message& message, const What& what);

  std::vector<PlayerEvent> events_;
  std::vector<std::uint32_t> orders_;
  std::uint64_t unusable_ = 0, from_client_ = 0, overtaken_ = 0;
  std::unique_ptr<sender::Tallies> client_;
  from_capture::NumberingClues clues_;
  from_capture::ReplayClock clock_;

  bool keeps_movement_;
  movement::MovementLogger movement_;
  from_capture::ReplayClock movement_clock_;  // It sees more messages, and so other silences.
};

// Of a KeysSent or JumpSent.
inline std::optional<std::uint32_t> order_of(const PlayerEvent& event) {
  if (const auto* keys = std::get_if<KeysSent>(&event.what)) return keys->order;
  if (const auto* jump = std::get_if<JumpSent>(&event.what)) return jump->order;
  return std::nullopt;
}

}  // namespace acreplay::capture_check
