// What a server knows of an animation: how long a command's links take, and when they hit.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/motion_table.h"

namespace acreplay::gameplay {

struct SwingHit {
  AnimId anim{};
  std::int32_t frame = 0;
  double seconds = 0;  // From the start of the first link.
};

// The links that one command plays.
struct PlayedLinks {
  std::vector<AnimSequenceNode> nodes;

  double seconds() const;
  // One for each Attack hook that fires, in order.
  std::vector<SwingHit> hits() const;
};

// Tries commands on a table, one after another, with no object. Borrows the table and the library.
class Rehearsal {
 public:
  // Begins in that style and substate; None is the table's default. `table` may be null.
  Rehearsal(const MotionTable* table, const MotionLibrary& library, Motion style = Motion::None,
            Motion substate = Motion::None);

  // Nothing if the table refuses the command.
  std::optional<PlayedLinks> play(Motion motion, float speed = 1);
  // Whether the table would take it from the style's default substate.
  bool knows(Motion motion) const;

 private:
  const MotionTable* table_;
  const MotionLibrary* library_;
  MotionState state_;
};

}  // namespace acreplay::gameplay
