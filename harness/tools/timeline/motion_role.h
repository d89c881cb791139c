#pragma once

#include <cstdint>

#include "core/motion.h"

namespace acreplay::timeline {

// The part that a command plays in the server's recipes.
enum class MotionRole : std::uint8_t {
  Ordinary,  // Standing, walking, turning: nothing to tell.
  Swing,
  Aim,
  Shot,
  Reload,
  WindUp,
  Gesture,
  Use,
  Switch,
  Emote,
  Dead,
  Other,
};

// Told from the command's name, so that it holds in both numberings.
MotionRole role_of(Motion motion, Numbering numbering);

}  // namespace acreplay::timeline
