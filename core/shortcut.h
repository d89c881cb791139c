// For speed alone: there is no rule here, and a port needs none of it.
//
// In a crowd, most steps are of an object that stands or travels on level ground while nothing happens to it.
// This takes such a step without going through object_update.cpp, and leaves every other step alone.
// tests/core/shortcut_test.cpp holds the two ways equal, bit for bit.
#pragma once

#include <array>
#include <vector>

#include "object.h"

namespace acreplay {

class Scene;

struct Shortcut {
  // A sine and a cosine cost more than all the rest of a step, and an object mostly turns as it did before.
  struct KnownTurn {
    Vec3 omega;
    float framerate = 0;
    std::int32_t frames = 0;
    Quat rotation;
  };
  using KnownTurns =
      std::array<KnownTurn, 2>;  // For a step that passes an even number of frames, or an odd one.

  bool is_on = true;
  std::vector<KnownTurns> turns;  // For each place in the scene.
};

// Advances the scene's objects from the one at `place` on, for as long as their steps are of that kind.
// Returns the place of the first that is left to do, which may be the end.
std::size_t take_shortcut(Scene& scene, std::size_t place, double seconds);

// Takes up to `count` whole ticks of a scene whose only object stands still, as between a player's keys.
// Returns how many.
std::uint32_t let_idle(Scene& scene, double seconds, std::uint32_t count);

}  // namespace acreplay
