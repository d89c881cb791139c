// Time: how a tick is cut into steps, and what an object does in one step.
#pragma once

#include "physics_obj.h"

namespace acreplay {

// One round of retail's CPhysics::UseTime: the clock advances, and then each active object, in spawn order.
// Allocates nothing once warm.
void advance_scene(Scene& scene, double seconds);
// That many rounds.
void advance_scene(Scene& scene, double seconds, std::uint32_t ticks);

// The two parts of a step that lie below a port's entry. The first adds to `scene.played`; the second empties
// its hooks.
void play_sequence(CPhysicsObj obj, double seconds);
void process_hooks(CPhysicsObj obj, double seconds);

inline constexpr double kLongestStep = 0.2;  // Seconds.

// Rule: inactive-objects
inline bool is_active(const Scene& scene, const Object& object) {
  if (!object.body.has_cell() || object.body.frozen) return false;
  return !object.traits.sleeps || !scene.is_far_from_player(object.body.frame.origin);
}

}  // namespace acreplay
