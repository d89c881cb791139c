#include "core/messages.h"

#include <utility>

#include "core/motion_interp.h"
#include "core/motion_table_manager.h"
#include "core/move_to_manager.h"
#include "core/position_managers.h"

namespace acreplay {
namespace {

// The beginning that all movement types share. False if the message is to be ignored.
bool unpack_movement(CPhysicsObj obj, Motion style, bool autonomous) {
  Object& object = obj.state;
  // Rule: created-in-mid-move
  // The movement inside a CreateObject is obeyed even so.
  // Rule: player-ignores-its-echo
  const bool is_echo = autonomous && object.is_player() && object.body.presence != Presence::BeingCreated;
  if (is_echo || object.table == nullptr) return false;
  object.last_move_was_autonomous = autonomous;
  // Rule: message-ends-move-to
  obj.cancel_moveto();
  StickyManager(obj).UnStick();
  if (style != object.interp.interpreted.style) {
    const Entered in = obj.entered(request::EnterStyle{{style}});
    CMotionInterp(obj).DoMotion(style, {});
  }
  return true;
}

Frame reported_frame(const Body& body, Vec3 position, std::optional<float> heading) {
  return {position, heading ? level_rotation(*heading) : body.frame.rotation};
}

// Rule: sticky-flag
bool sticks_on_arrival(const auto& message) {
  return message.sticky || message.params.flags.has(MoveFlag::Sticky);
}

void position_remote(CPhysicsObj obj, const verb::UpdatePosition& message) {
  Body& body = obj.state.body;
  const Frame frame = reported_frame(body, message.pos, message.heading);
  if (message.teleport || !body.has_cell()) {
    obj.teleport_hook();
    obj.place(frame);
  } else if (!message.contact) {
    return;
  } else if (obj.scene.is_far_from_player(body.frame.origin)) {
    InterpolationManager(obj).stop();
    obj.place(frame);
  } else {
    body.indoors = message.indoors;
    InterpolationManager(obj).InterpolateTo(frame, MoveToManager(obj).is_active());
    obj.scene.ground->take_report(obj, message.pos.z);
  }
  body.indoors = message.indoors;
  ConstraintManager(obj).constrain(0);
}

void position_player(CPhysicsObj obj, const verb::UpdatePosition& message) {
  Body& body = obj.state.body;
  body.indoors = message.indoors;
  if (message.force) {
    obj.place({message.pos, body.frame.rotation});
    return;
  }
  if (message.teleport || !body.has_cell()) {
    obj.place(reported_frame(body, message.pos, message.heading));
    obj.teleport_hook();
    body.velocity = {};
  }
  ConstraintManager(obj).constrain(distance(body.frame.origin, message.pos));
}

}  // namespace

void receive(CPhysicsObj obj, const verb::UpdateMotion& message) {
  if (!unpack_movement(obj, message.header_style.value_or(message.movement.style), message.autonomous))
    return;
  CMotionInterp(obj).move_to_interpreted_state(message.movement, message.actions);
  if (const Object* target = obj.scene.find(message.stick_to))
    StickyManager(obj).StickTo(target->as_target());
  CMotionInterp(obj).set_standing_longjump(message.long_jump);
}

void receive(CPhysicsObj obj, const verb::MoveToPosition& message) {
  if (!unpack_movement(obj, message.style, message.autonomous)) return;
  obj.state.interp.my_run_rate = message.run_rate;
  MoveToManager(obj).MoveToPosition(message.pos, message.params);
}

void receive(CPhysicsObj obj, const verb::MoveToObject& message) {
  const Object* target = obj.scene.find(message.target);
  if (target == nullptr) return receive(obj, static_cast<const verb::MoveToPosition&>(message));
  if (!unpack_movement(obj, message.style, message.autonomous)) return;
  obj.state.interp.my_run_rate = message.run_rate;
  MoveToManager(obj).MoveToObject(target->as_target(), message.params, sticks_on_arrival(message));
}

void receive(CPhysicsObj obj, const verb::TurnToHeading& message) {
  if (unpack_movement(obj, message.style, message.autonomous))
    MoveToManager(obj).TurnToHeading(message.params);
}

void receive(CPhysicsObj obj, const verb::TurnToObject& message) {
  if (!unpack_movement(obj, message.style, message.autonomous)) return;
  if (obj.scene.find(message.target) != nullptr) {
    return MoveToManager(obj).TurnToObject(message.target, message.params, sticks_on_arrival(message));
  }
  MovementParameters params = message.params;
  params.desired_heading = message.fallback_heading;
  MoveToManager(obj).TurnToHeading(params);
}

void receive(CPhysicsObj obj, const verb::VectorUpdate& message) {
  if (obj.state.is_player()) return;
  obj.set_velocity(message.velocity);
  obj.state.body.omega = message.omega;
  obj.state.body.land_z = message.land_z;
}

void receive(CPhysicsObj obj, const verb::SetState& message) {
  Body& body = obj.state.body;
  body.gravity = message.gravity;
  body.frozen = message.frozen;
  if (message.flags) obj.state.land.state = message.flags;
  if (message.flags || message.ethereal) {
    body.ethereal = message.ethereal ? *message.ethereal : message.flags->has(PhysicsFlag::Ethereal);
    obj.state.land.waits_to_be_solid = false;
  }
  const bool appeared_or_vanished = std::exchange(body.hidden, message.hidden) != message.hidden;
  // Rule: hidden-objects
  if (appeared_or_vanished && obj.state.table != nullptr) MotionTableManager(obj).HandleEnterWorld();
}

void receive(CPhysicsObj obj, const verb::UpdatePosition& message) {
  obj.state.land.reported_cell = message.cell;
  return obj.state.is_player() ? position_player(obj, message) : position_remote(obj, message);
}

void receive(CPhysicsObj obj, const verb::ReportPosition& report) {
  Body& body = obj.state.body;
  body.frame = reported_frame(body, report.pos, report.heading);
  body.indoors = report.indoors.value_or(body.indoors);
  obj.state.land.reported_cell = report.cell;
  obj.scene.ground->take_own_report(obj, report.contact);
}

// Rules: wire-index, two-numberings
Motion resolve(std::uint16_t index, Numbering numbering) {
  return motion_from_index(index, numbering).value_or(Motion{index});
}

// Rule: absent-means-default
verb::UpdateMotion resolve(const verb::WireMotion& wire, Numbering numbering) {
  const auto command = [&](std::optional<std::uint16_t> index, Motion absent) {
    return index ? resolve(*index, numbering) : absent;
  };
  verb::UpdateMotion message{
      .movement = {.style = command(wire.style, Motion::NonCombat),
                   .forward = {command(wire.forward, Motion::Ready), wire.forward_speed.value_or(1)},
                   .sidestep = {command(wire.sidestep, Motion::None), wire.sidestep_speed.value_or(1)},
                   .turn = {command(wire.turn, Motion::None), wire.turn_speed.value_or(1)}},
      .autonomous = wire.autonomous,
      .long_jump = wire.long_jump,
      .stick_to = wire.stick_to};
  if (const Motion header = resolve(wire.header_style, numbering); header != message.movement.style) {
    message.header_style = header;
  }
  for (const verb::WireAction& action : wire.actions) {
    message.actions.push_back(
        {resolve(action.index, numbering), action.stamp, action.speed, action.autonomous});
  }
  return message;
}

}  // namespace acreplay
