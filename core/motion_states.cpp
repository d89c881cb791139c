// How a command changes the raw and the interpreted state.
#include "core/object.h"

namespace acreplay {
namespace {

bool is_turn(Motion motion) { return motion == Motion::TurnRight || motion == Motion::TurnLeft; }
bool is_sidestep(Motion motion) { return motion == Motion::SideStepRight || motion == Motion::SideStepLeft; }

Action action_of(Motion motion, const MovementParameters& params) {
  return {motion, params.action_stamp, params.speed, params.flags.has(MoveFlag::Autonomous)};
}

void remove_forward_or_style(Movement& state, Motion motion) {
  if (is_substate(motion)) {
    if (motion == state.forward.command) state.forward = {Motion::Ready};
  } else if (is_style(motion) && motion == state.style) {
    state.style = Motion::NonCombat;
  }
}

}  // namespace

void RawMotionState::ApplyMotion(Motion motion, const MovementParameters& params) {
  const auto set = [&](Axis& axis, HoldKey& key) {
    axis = {motion, params.speed};
    key = params.flags.has(MoveFlag::SetHoldKey) ? HoldKey::Invalid : params.hold_key_to_apply;
  };
  if (is_turn(motion)) {
    set(turn, turn_holdkey);
  } else if (is_sidestep(motion)) {
    set(sidestep, sidestep_holdkey);
  } else if (is_substate(motion)) {
    // Rule: raw-run-is-forgotten
    if (motion != Motion::RunForward) set(forward, forward_holdkey);
  } else if (is_style(motion)) {
    if (motion != style) forward.command = Motion::Ready;
    style = motion;
  } else if (is_action(motion)) {
    actions.push_back(action_of(motion, params));
  }
}

void RawMotionState::RemoveMotion(Motion motion) {
  if (is_turn(motion)) {
    turn.command = Motion::None;
  } else if (is_sidestep(motion)) {
    sidestep.command = Motion::None;
  } else {
    remove_forward_or_style(*this, motion);
  }
}

// Left turns and steps have become right ones by now; one that has not counts as any other substate.
void InterpretedMotionState::ApplyMotion(Motion motion, const MovementParameters& params) {
  if (motion == Motion::TurnRight) {
    turn = {motion, params.speed};
  } else if (motion == Motion::SideStepRight) {
    sidestep = {motion, params.speed};
  } else if (is_substate(motion)) {
    forward = {motion, params.speed};
  } else if (is_style(motion)) {
    // Rule: style-resets-forward
    style = motion;
    forward.command = Motion::Ready;
  } else if (is_action(motion)) {
    actions.push_back(action_of(motion, params));
  }
}

void InterpretedMotionState::RemoveMotion(Motion motion) {
  if (motion == Motion::TurnRight) {
    turn.command = Motion::None;
  } else if (motion == Motion::SideStepRight) {
    sidestep.command = Motion::None;
  } else {
    remove_forward_or_style(*this, motion);
  }
}

}  // namespace acreplay
