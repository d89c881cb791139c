// A short queue between the gates and the scenario, so that a step may depend on what comes soon after.
//
// It also puts the client's actions back in the order in which they were made: each place that one
// holds in the file goes to the waiting action with the lowest `order`.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <variant>

#include "harness/sources/capture/gates.h"

namespace acreplay::from_capture {

struct ClientAction {
  struct Other {};
  struct Cast {};

  std::uint32_t frame = 0;
  std::variant<Other, Cast, wire::MoveToState, wire::Jump, wire::AutonomousPosition> what;

  static ClientAction of(const wire::Message& message, const wire::Body& body);

  // Null unless it says where the player is.
  const wire::StampedPosition* position() const;
  bool has_contact() const;
};

class LookAhead {
 public:
  static constexpr std::int64_t kReachUs = 10'000'000;
  static constexpr std::size_t kMostWaiting = 4096;

  struct Due {
    std::int64_t played_us = 0;
    std::variant<ObjectEvent, ClientAction> what;
  };

  void push(std::int64_t played_us, ObjectEvent event);
  void push(std::int64_t played_us, std::uint32_t order, ClientAction action);

  bool empty() const { return queue_.empty(); }
  // Whether enough has come after the oldest for it to be taken.
  bool is_full() const;
  Due pop();

  // The client's next action that is not a bare report of its position. Null if none is in reach.
  const ClientAction* next_input() const;

  const wire::MoveToState* next_keys() const;

  // The height of the next report with contact, unless a teleport comes first.
  std::optional<double> landing_of(ObjectId remote) const;
  std::optional<double> landing_of_player(std::uint16_t teleport_seq) const;

 private:
  struct Entry {
    std::int64_t played_us = 0;
    std::optional<ObjectEvent> event;  // Or else the place of an action.
  };

  std::deque<Entry> queue_;
  std::multimap<std::uint32_t, ClientAction> actions_;
};

}  // namespace acreplay::from_capture
