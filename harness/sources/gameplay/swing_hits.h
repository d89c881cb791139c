// The query for a swing's hit frames and times.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/sources/gameplay/rehearsal.h"

namespace acreplay::gameplay {

struct SwingQuery {
  std::optional<Motion> motion;  // With none, every action that has an Attack hook.
  std::optional<Motion> style;   // With none, every style that has the action.
  float speed = 1;
};

// An action as it plays from its style's default substate.
struct Swing {
  Motion style{};
  Motion motion{};
  double seconds = 0;
  std::vector<SwingHit> hits;
};

// By style, then by motion.
std::vector<Swing> find_swings(const MotionTable& table, const MotionLibrary& library,
                               const SwingQuery& query);

// The tick of 1/30 s, from 1, during which something that long after the start happens.
std::uint64_t tick_at(double seconds);

}  // namespace acreplay::gameplay
