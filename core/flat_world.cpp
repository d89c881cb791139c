#include "core/flat_world.h"

#include <cmath>
#include <utility>

#include "core/motion_table_manager.h"
#include "core/move_to_manager.h"
#include "core/position_managers.h"
#include "core/target_manager.h"

namespace acreplay {
namespace {

constexpr double kLongestStep = 0.2;
constexpr double kShortestRemainder = 1.0 / 30;
constexpr double kLongestLag = 2;
constexpr double kGravity = -9.8F;
constexpr double kFriction = 0.95F;
constexpr double kRestingSpeed = 0.25;

// This file runs for every object in every tick. What few steps need is `noinline`, to leave the registers to
// the rest.

[[gnu::noinline]] void let_managers_adjust(CPhysicsObj obj, Frame& offset, double seconds) {
  if (!obj.state.glide.nodes.empty()) InterpolationManager(obj).adjust_offset(offset, seconds);
  if (obj.state.stick) StickyManager(obj).adjust_offset(offset, seconds);
  if (obj.state.constraint) ConstraintManager(obj).adjust_offset(offset);
}

[[gnu::always_inline]] inline void propose_offset(CPhysicsObj obj, double seconds, SequenceOutput& played) {
  Object& object = obj.state;
  if (!object.body.hidden) {
    object.sequence.update(seconds, played, obj.trace());
    // One can still turn in the air.
    if (played.moves) played.offset.origin *= object.body.walkable ? object.traits.scale : 0;
  }
  if (!object.glide.nodes.empty() || object.stick || object.constraint) {
    let_managers_adjust(obj, played.offset, seconds);
    played.moves = true;
  }
}

// Then physics would change nothing.
bool is_at_rest(const Body& body) {
  return body.on_ground() && body.velocity.is_zero() && body.omega.is_zero();
}

// Retail's UpdatePhysicsInternal.
void add_body_physics(CPhysicsObj obj, Frame& frame, double seconds) {
  Body& body = obj.state.body;
  const double fall = body.gravity && !body.on_ground() ? kGravity : 0;
  if (const double speed_squared = body.velocity.length_squared(); speed_squared > 0) {
    obj.set_velocity(body.velocity);
    if (body.walkable && body.velocity.z < kRestingSpeed) {
      body.velocity.z = 0;
      body.velocity *= std::pow(1 - kFriction, seconds);
    }
    if (speed_squared - kRestingSpeed * kRestingSpeed < kEpsilon) body.velocity = {};
    frame.origin += body.velocity * seconds + Vec3{0, 0, fall * seconds * seconds / 2};
  }
  body.velocity.z += fall * seconds;
  frame.grotate(body.omega * seconds);
}

[[gnu::noinline]] void run_hooks(CPhysicsObj obj) {
  for (const auto& [anim, hook] : obj.scene.played.hooks) {
    if (hook.type == HookType::AnimationDone) {
      MotionTableManager(obj).AnimationDone(true);
    } else {
      obj.trace().enter<Function::Hook>(anim, hook.frame, hook.type, hook.direction);
    }
  }
  obj.scene.played.hooks.clear();
}

void process_hooks(CPhysicsObj obj) {
  if (!obj.scene.played.hooks.empty()) run_hooks(obj);
}

// What collision would decide in retail. Returns false if the body stays where it is.
[[gnu::always_inline]] inline bool move_to_frame(CPhysicsObj obj, Frame frame, double seconds, bool touches) {
  Body& body = obj.state.body;
  body.frame.rotation = frame.rotation;
  const bool stays = (frame.origin - body.frame.origin).is_tiny();
  if (stays || !frame.origin.is_finite()) {
    body.measured_velocity = {};
    if (!stays) obj.trace().hazard(Hazard::NotANumber);
    return false;
  }
  if (touches) frame.origin.z = body.ground_z;
  body.measured_velocity = (frame.origin - body.frame.origin) * (1 / seconds);
  body.frame.origin = frame.origin;
  return true;
}

// The step of a body that flies, slides or spins.
[[gnu::noinline]] void coast(CPhysicsObj obj, const Frame& offset, double seconds) {
  const Body& body = obj.state.body;
  Frame frame = body.frame;
  frame.combine(offset);
  if (!body.hidden) add_body_physics(obj, frame, seconds);
  process_hooks(obj);
  const bool touches = frame.origin.z <= body.ground_z || (body.contact && body.velocity.z <= kEpsilon);
  if (move_to_frame(obj, frame, seconds, touches)) obj.set_contact(touches);
}

// The same where is_at_rest() settles all but the offset.
[[gnu::always_inline]] inline void move_along_ground(CPhysicsObj obj, const Frame& offset, double seconds) {
  Frame frame = obj.state.body.frame;
  frame.combine(offset);
  process_hooks(obj);
  move_to_frame(obj, frame, seconds, true);
}

[[gnu::noinline]] void let_managers_use_time(CPhysicsObj obj, double now) {
  const Object& object = obj.state;
  if (object.watch.makes_checks) TargetManager(obj).HandleTargetting(now);
  if (MoveToManager(obj).is_active()) MoveToManager(obj).UseTime();
  MotionTableManager(obj).CheckForCompletedMotions();
  if (object.glide.failures > 0) InterpolationManager(obj).UseTime();
  if (object.stick) StickyManager(obj).UseTime();
}

[[gnu::always_inline]] inline bool managers_are_idle(CPhysicsObj obj) {
  const Object& object = obj.state;
  return !object.watch.makes_checks && !MoveToManager(obj).is_active() &&
         !MotionTableManager(obj).has_completed_motion() && object.glide.failures <= 0 && !object.stick;
}

// Retail's UpdateObjectInternal. `time_left` is what follows this step in the tick.
[[gnu::always_inline]] inline void step_object(CPhysicsObj obj, double exact_seconds, double time_left) {
  Body& body = obj.state.body;
  const double seconds = static_cast<float>(exact_seconds);
  if (body.land_z && body.velocity.z <= 0) body.ground_z = *std::exchange(body.land_z, std::nullopt);

  SequenceOutput& played = obj.scene.played;
  propose_offset(obj, seconds, played);
  if (!is_at_rest(body)) {
    coast(obj, played.offset, seconds);
  } else if (played.moves) {
    move_along_ground(obj, played.offset, seconds);
  } else {
    process_hooks(obj);
    body.measured_velocity = {};
  }
  if (played.moves) played.forget_offset();
  if (!managers_are_idle(obj)) let_managers_use_time(obj, obj.scene.clock - time_left);
}

// Retail's update_object, which cuts the time into steps.
[[gnu::noinline]] void advance_object(CPhysicsObj obj, double seconds) {
  double left = seconds + std::exchange(obj.state.body.carried_seconds, 0);
  if (left <= kEpsilon || left > kLongestLag) return;
  do {
    const double step = left > kLongestStep ? kLongestStep : left;
    left -= step;
    step_object(obj, step, left);
  } while (left > kShortestRemainder);
  obj.state.body.carried_seconds = left;
}

bool is_active(const Scene& scene, const Object& object) {
  if (!object.body.has_cell() || object.body.frozen) return false;
  return !object.traits.sleeps || !scene.is_far_from_player(object.body.frame.origin);
}

}  // namespace

void advance_scene(Scene& scene, double seconds) {
  scene.clock += seconds;
  const bool is_one_step = seconds > kEpsilon && seconds <= kLongestStep;
  for (Object& object : scene.objects()) {
    if (!is_active(scene, object)) continue;
    if (is_one_step && are_zero(object.body.carried_seconds)) {
      step_object({scene, object}, seconds, 0);
    } else {
      advance_object({scene, object}, seconds);
    }
  }
  ++scene.journal.tick;
}

}  // namespace acreplay
