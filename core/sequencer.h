// The entry points that many clients have in place of the interpreter. They lead straight to the table, so
// the run key, contact, the sidestep factor and action stamps are the caller's business.
#pragma once

#include <cstdint>
#include <vector>

#include "physics_obj.h"

namespace acreplay {

enum class Route : std::uint8_t { Ignored, SetCycle, PlayAction };

// Which entry point takes a full command. Turns and sidesteps are modifiers, and so go to PlayAction.
constexpr Route route_of(Motion command) {
  if (is_style(command) || has_class(command, MotionClass::Interface)) return Route::Ignored;
  if (is_modifier(command) || is_action(command)) return Route::PlayAction;
  return is_substate(command) ? Route::SetCycle : Route::Ignored;
}

class AnimationSequencer {
 public:
  struct Advanced {
    Frame offset;  // In the object's own axes, and not scaled. The object itself has not moved.
    std::vector<FiredHook> hooks;
  };

  explicit AnimationSequencer(CPhysicsObj obj) : obj_(obj) {}

  // A style of None keeps the present one.
  Code SetCycle(Motion style, Motion motion, float speed);
  Code PlayAction(Motion motion, float speed);
  // For a caller with its own physics, in place of a tick: plays the sequence and completes what has played.
  Advanced Advance(float seconds);

  // The router. A command that it ignores gives NoSuchMotion.
  Code RouteCommand(Motion command, float speed);
  // The same for a 16-bit index, which is resolved in the scene's numbering.
  Code RouteWireCommand(std::uint16_t index, float speed);

 private:
  Code perform(Axis command);

  CPhysicsObj obj_;
};

}  // namespace acreplay
