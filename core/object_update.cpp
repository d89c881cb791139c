#include "core/object_update.h"

#include <cmath>
#include <utility>

#include "core/body_hooks.h"
#include "core/motion_table_manager.h"
#include "core/move_to_manager.h"
#include "core/position_managers.h"
#include "core/target_manager.h"

namespace acreplay {
namespace {

constexpr double kShortestRemainder = 1.0 / 30;
constexpr double kLongestLag = 2;
constexpr double kGravity = -9.8F;
constexpr double kRestingSpeed = 0.25;

// A sled stops dead if it is slow, and keeps more of its speed if it is fast on a slope.
double friction_on_land(const Object& object) {
  constexpr double kSlowestSled = 1.25, kFastSled = 2.5, kCosineOfTenDegrees = 0.98480775;
  if (!object.land.is_sledding()) return object.traits.friction;
  const double speed = object.body.velocity.length();
  if (speed < kSlowestSled) return 1;
  const bool is_on_slope = object.land.contacts.plane.normal.z < kCosineOfTenDegrees;
  return speed >= kFastSled && is_on_slope ? 0.2 : object.traits.friction;
}

// Rule: friction
void calc_friction(Object& object, double seconds) {
  Body& body = object.body;
  if (!body.walkable) return;
  if (object.land.is_in_use()) {
    const Vec3 normal = object.land.contacts.plane.normal;
    const double rise = dot(body.velocity, normal);
    if (rise < kRestingSpeed)
      body.velocity = (body.velocity - normal * rise) * std::pow(1 - friction_on_land(object), seconds);
  } else if (body.velocity.z < kRestingSpeed) {
    body.velocity.z = 0;
    body.velocity *= std::pow(1 - double{kUsualFriction}, seconds);
  }
}

// Adds the body's own velocity and omega, which are apart from the sequence's.
void UpdatePhysicsInternal(CPhysicsObj obj, Frame& frame, double seconds) {
  Body& body = obj.state.body;
  const double fall = body.gravity && (!body.on_ground() || obj.state.land.is_sledding()) ? kGravity : 0;
  if (const double speed_squared = body.velocity.length_squared(); speed_squared > 0) {
    obj.set_velocity(body.velocity);
    calc_friction(obj.state, seconds);
    if (speed_squared - kRestingSpeed * kRestingSpeed < kEpsilon) body.velocity = {};
    // Rule: gravity
    frame.origin += body.velocity * seconds + Vec3{0, 0, fall * seconds * seconds / 2};
  }
  body.velocity.z += fall * seconds;
  frame.grotate(body.omega * seconds);
}

// The frame that the object would have after the step, with nothing in its way.
Frame UpdatePositionInternal(CPhysicsObj obj, double seconds) {
  Object& object = obj.state;
  SequenceOutput& played = obj.scene.played;
  played.offset = {};
  if (!object.body.hidden) {
    play_sequence(obj, seconds);
    // Rule: scale-stretches-steps
    played.offset.origin *= object.body.walkable ? object.traits.scale : 0;
  }
  InterpolationManager(obj).adjust_offset(played.offset, seconds);
  StickyManager(obj).adjust_offset(played.offset, seconds);
  ConstraintManager(obj).adjust_offset(played.offset);

  Frame frame = object.body.frame;
  frame.combine(played.offset);
  if (!object.body.hidden) UpdatePhysicsInternal(obj, frame, seconds);
  process_hooks(obj, seconds);
  return frame;
}

// Takes the object as far towards `proposed` as the ground lets it.
void move_to_frame(CPhysicsObj obj, const Frame& proposed, double seconds) {
  Body& body = obj.state.body;
  body.measured_velocity = {};
  const bool only_turns = (proposed.origin - body.frame.origin).is_tiny();
  if (!only_turns && proposed.origin.is_finite()) return obj.scene.ground->transition(obj, proposed, seconds);
  body.frame.rotation = proposed.rotation;
  if (!only_turns) obj.trace().hazard(Hazard::NotANumber);
}

// One step. `now` is the clock at its end.
// Rule: step-order
void UpdateObjectInternal(CPhysicsObj obj, float seconds, double now) {
  obj.scene.ground->begin_step(obj);
  move_to_frame(obj, UpdatePositionInternal(obj, seconds), seconds);
  TargetManager(obj).HandleTargetting(now);
  MoveToManager(obj).UseTime();
  MotionTableManager(obj).CheckForCompletedMotions();
  InterpolationManager(obj).UseTime();
  StickyManager(obj).UseTime();
}

// Rule: long-ticks
void update_object(CPhysicsObj obj, double seconds) {
  double left = seconds + std::exchange(obj.state.body.carried_seconds, 0);
  if (left <= kEpsilon || left > kLongestLag) return;
  do {
    const double step = left > kLongestStep ? kLongestStep : left;
    left -= step;
    UpdateObjectInternal(obj, static_cast<float>(step), obj.scene.clock - left);
  } while (left > kShortestRemainder);
  obj.state.body.carried_seconds = left;
}

}  // namespace

void play_sequence(CPhysicsObj obj, double seconds) {
  const Entered in = obj.entered(request::Step{seconds});
  Object& object = obj.state;
  SequenceOutput& played = obj.scene.played;
  object.sequence.update(seconds, played, obj.trace());
  const auto narrow = [](double value) { return static_cast<float>(value); };
  const auto& [to, turn] = played.offset;
  obj.answer<Function::Answer_Offset>(narrow(to.x), narrow(to.y), narrow(to.z), narrow(turn.w),
                                      narrow(turn.x), narrow(turn.y), narrow(turn.z));
}

void process_hooks(CPhysicsObj obj, double seconds) {
  advance_scale(obj.state, seconds);
  for (const auto& [anim, hook] : obj.scene.played.hooks) {
    if (hook.type == HookType::AnimationDone) {
      MotionTableManager(obj).AnimationDone(true);
    } else {
      obj.trace().enter<Function::Hook>(anim, hook.frame, hook.type, hook.direction);
      execute_hook(obj, hook);
    }
  }
  obj.scene.played.hooks.clear();
}

void advance_scene(Scene& scene, double seconds) {
  scene.clock += seconds;
  std::vector<Object>& objects = scene.objects();
  for (std::size_t place = 0; place < objects.size(); ++place) {
    place = take_shortcut(scene, place, seconds);  // Without this line the results are the same.
    if (place < objects.size() && is_active(scene, objects[place]))
      update_object({scene, objects[place]}, seconds);
  }
  ++scene.journal.tick;
}

void advance_scene(Scene& scene, double seconds, std::uint32_t ticks) {
  for (; ticks > 0; --ticks) {
    if (ticks > 1) ticks -= let_idle(scene, seconds, ticks - 1);  // Nor does this one change the results.
    advance_scene(scene, seconds);
  }
}

}  // namespace acreplay
