#include "core/probes.h"

#include "core/cells.h"
#include "core/motion_interp.h"

namespace acreplay {
namespace {

float shown(double value) { return static_cast<float>(value); }

MotionAtSpeed modifier_from_head(const MotionState& state, std::size_t depth) {
  return depth < state.modifiers.size() ? state.modifiers.rbegin()[static_cast<std::ptrdiff_t>(depth)]
                                        : MotionAtSpeed{Motion::None, 0};
}

}  // namespace

void write_state(const Object& object, Tracer trace) {
  const MotionState& motion = object.motion;
  const CSequence& sequence = object.sequence;
  const AnimSequenceNode* node = sequence.curr_anim();
  const MotionAtSpeed first = modifier_from_head(motion, 0);
  const MotionAtSpeed second = modifier_from_head(motion, 1);
  const Vec3 at = object.body.frame.origin;
  // clang-format off
  trace.enter<Function::State>(
      motion.style, motion.substate, motion.substate_mod,
      motion.modifiers.size(), first.motion, first.speed, second.motion, second.speed,
      motion.actions.size(),
      node ? node->animation->id : AnimId::None, shown(sequence.frame_number), node ? node->framerate : 0.0F,
      sequence.nodes.size(),
      shown(sequence.velocity.x), shown(sequence.velocity.y), shown(sequence.velocity.z),
      shown(sequence.omega.x), shown(sequence.omega.y), shown(sequence.omega.z),
      shown(at.x), shown(at.y), shown(at.z), object.body.frame.get_heading(), !object.body.on_ground(),
      object.queue.pending_animations.size(), object.interp.pending_motions.size(),
      object.interp.interpreted.forward.command, object.interp.interpreted.actions.size(),
      object.move_to.movement_type);
  // clang-format on
  if (!object.land.is_in_use()) return;
  const Vec3 local = at - landblock_corner(object.land.cell);
  trace.enter<Function::Land_Position>(object.body.has_cell() ? object.land.cell : CellId::None,
                                       shown(local.x), shown(local.y), shown(local.z));
}

void write_interp(const Object& object, std::uint32_t id, Tracer trace) {
  const Movement& moving = object.interp.interpreted;
  const Vec3 velocity = object.body.frame.to_local(object.body.velocity);
  trace.enter<Function::Interp>(id, moving.style, moving.forward.command, moving.forward.speed,
                                moving.sidestep.command, moving.sidestep.speed, moving.turn.command,
                                moving.turn.speed, object.interp.standing_longjump, !object.body.on_ground(),
                                shown(velocity.x), shown(velocity.y), shown(velocity.z));
}

void write_body(CPhysicsObj obj) {
  const Object& object = obj.state;
  const Vec3 omega = object.body.omega;
  obj.trace().enter<Function::BodyState>(object.traits.scale, object.body.ethereal, shown(omega.x),
                                         shown(omega.y), shown(omega.z), CMotionInterp(obj).run_rate(),
                                         object.jump_cost);
}

}  // namespace acreplay
