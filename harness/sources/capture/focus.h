// The part of a capture or scenario that a user asks about.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "decoders/wire/message.h"

namespace acreplay::from_capture {

struct Focus {
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  std::vector<ObjectId> objects;  // All, if it is empty.
  // From the start of the visit or scenario.
  double from_seconds = -kNever, to_seconds = kNever;
  // A message is of a wanted kind if it is in either list, or both are empty.
  std::vector<wire::Opcode> messages;
  std::vector<wire::MovementKind> movements;

  bool has(ObjectId object) const { return objects.empty() || std::ranges::count(objects, object) > 0; }
  bool has_time(double seconds) const { return seconds >= from_seconds && seconds <= to_seconds; }
  bool has_kind(wire::Opcode opcode, std::optional<wire::MovementKind> movement) const {
    return !names_kinds() || std::ranges::count(messages, opcode) > 0 ||
           std::ranges::count(movements, movement) > 0;
  }

  bool names_times() const { return from_seconds != -kNever || to_seconds != kNever; }
  bool names_kinds() const { return !messages.empty() || !movements.empty(); }
  bool is_everything() const { return objects.empty() && !names_times() && !names_kinds(); }
};

}  // namespace acreplay::from_capture
