#include "core/flat_world.h"

#include <bit>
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

// Three comparisons of doubles cost a dozen instructions, and this five. Minus zero is not zero here, which
// only sends a step the long way round.
bool is_zero(const Vec3& v) {
  return (std::bit_cast<std::uint64_t>(v.x) | std::bit_cast<std::uint64_t>(v.y) |
          std::bit_cast<std::uint64_t>(v.z)) == 0;
}

bool turns(const Frame& offset) {
  return offset.rotation.w != 1 || !is_zero({offset.rotation.x, offset.rotation.y, offset.rotation.z});
}

Frame propose_offset(CPhysicsObj obj, double seconds) {
  Object& object = obj.state;
  SequenceOutput played{.hooks = obj.scene.hooks};
  if (!object.body.hidden) {
    object.sequence.update(seconds, played, obj.trace());
    played.offset.origin *= object.body.walkable ? object.traits.scale : 0;  // One can still turn in the air.
  }
  if (!object.glide.nodes.empty()) InterpolationManager(obj).adjust_offset(played.offset, seconds);
  if (object.stick) StickyManager(obj).adjust_offset(played.offset, seconds);
  if (object.constraint) ConstraintManager(obj).adjust_offset(played.offset);
  return played.offset;
}

// Then physics would change nothing.
bool is_at_rest(const Body& body) {
  return body.on_ground() && is_zero(body.velocity) && is_zero(body.omega);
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

void run_hooks(CPhysicsObj obj) {
  for (const auto& [anim, hook] : obj.scene.hooks) {
    if (hook.type == HookType::AnimationDone) {
      MotionTableManager(obj).AnimationDone(true);
    } else {
      obj.trace().enter<Function::Hook>(anim, hook.frame, hook.type, hook.direction);
    }
  }
  obj.scene.hooks.clear();
}

inline void process_hooks(CPhysicsObj obj) {
  if (!obj.scene.hooks.empty()) run_hooks(obj);
}

// What collision would decide in retail.
void move_to_frame(CPhysicsObj obj, Frame frame, double seconds) {
  Body& body = obj.state.body;
  body.frame.rotation = frame.rotation;
  body.measured_velocity = {};
  if ((frame.origin - body.frame.origin).is_tiny()) return;
  if (!frame.origin.is_finite()) return obj.trace().hazard(Hazard::NotANumber);

  const bool touches = frame.origin.z <= body.ground_z || (body.contact && body.velocity.z <= kEpsilon);
  if (touches) frame.origin.z = body.ground_z;
  body.measured_velocity = (frame.origin - body.frame.origin) * (1 / seconds);
  body.frame.origin = frame.origin;
  if (!touches || !is_at_rest(body)) obj.set_contact(touches);
}

// Retail's UpdateObjectInternal. `ends_at` is on the world's clock.
[[gnu::always_inline]] inline void step_object(CPhysicsObj obj, double exact_seconds, double ends_at) {
  Object& object = obj.state;
  Body& body = object.body;
  const double seconds = static_cast<float>(exact_seconds);
  if (body.land_z && body.velocity.z <= 0) body.ground_z = *std::exchange(body.land_z, std::nullopt);

  const Frame offset = propose_offset(obj, seconds);
  const bool coasts = !body.hidden && !is_at_rest(body);
  if (coasts || !is_zero(offset.origin) || turns(offset)) {
    Frame frame = body.frame;
    frame.combine(offset);
    if (coasts) add_body_physics(obj, frame, seconds);
    process_hooks(obj);
    move_to_frame(obj, frame, seconds);
  } else {
    process_hooks(obj);
    body.measured_velocity = {};
  }

  if (object.watch.makes_checks) TargetManager(obj).HandleTargetting(ends_at);
  if (MoveToManager(obj).is_active()) MoveToManager(obj).UseTime();
  MotionTableManager(obj).CheckForCompletedMotions();
  if (object.glide.failures > 0) InterpolationManager(obj).UseTime();
  if (object.stick) StickyManager(obj).UseTime();
}

// Retail's update_object, which cuts the time into steps.
void advance_object(CPhysicsObj obj, double seconds) {
  double left = seconds + std::exchange(obj.state.body.carried_seconds, 0);
  if (left <= kEpsilon || left > kLongestLag) return;
  do {
    const double step = left > kLongestStep ? kLongestStep : left;
    left -= step;
    step_object(obj, step, obj.scene.clock - left);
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
  for (Object& object : scene.objects()) {
    if (is_active(scene, object)) advance_object({scene, object}, seconds);
  }
  ++scene.journal.tick;
}

}  // namespace acreplay
