#include "core/motion_interp.h"

#include <algorithm>

#include "core/motion_table_manager.h"
#include "core/position_managers.h"

namespace acreplay {
namespace {

constexpr float kBackwardFactor = 0.65F;
constexpr double kSidestepFactor = double{kWalkSpeed} / kSidestepSpeed * 0.5;
constexpr float kRunningTurnFactor = 1.5F;
constexpr float kFastestSidestep = 3;
constexpr std::size_t kMostActions = 6;

MovementParameters at_speed(MovementParameters params, float speed) {
  params.speed = speed;
  return params;
}

template <class Item>
void drop_oldest(std::vector<Item>& items) {
  if (!items.empty()) items.erase(items.begin());
}

}  // namespace

// Rule: left-and-back-mirror
Axis mirror_command(Axis raw_command) {
  switch (raw_command.command) {
    // Rule: backward-factor
    case Motion::WalkBackwards: return {Motion::WalkForward, raw_command.speed * -kBackwardFactor};
    case Motion::TurnLeft: return {Motion::TurnRight, -raw_command.speed};
    case Motion::SideStepLeft: return {Motion::SideStepRight, -raw_command.speed};
    default: return raw_command;
  }
}

Axis CMotionInterp::adjust_motion(Axis raw_command, HoldKey key) const {
  if (!obj_.state.is_creature()) return raw_command;
  Axis adjusted = mirror_command(raw_command);
  // Rule: sidestep-factor
  if (adjusted.command == Motion::SideStepRight)
    adjusted.speed = static_cast<float>(adjusted.speed * kSidestepFactor);
  const bool running = (key == HoldKey::Invalid ? state_.raw.current_holdkey : key) == HoldKey::Run;
  return running ? apply_run_to_command(adjusted) : adjusted;
}

Axis CMotionInterp::apply_run_to_command(Axis command) const {
  switch (command.command) {
    // Rule: run-key-runs
    case Motion::WalkForward:
      return {command.speed > 0 ? Motion::RunForward : Motion::WalkForward, command.speed * run_rate()};
    // Rule: running-turn
    case Motion::TurnRight: return {command.command, command.speed * kRunningTurnFactor};
    case Motion::SideStepRight:
      return {command.command, std::clamp(command.speed * run_rate(), -kFastestSidestep, kFastestSidestep)};
    default: return command;
  }
}

// Rule: held-back-in-the-air
bool CMotionInterp::contact_allows_move(Motion motion) const {
  return !feels_gravity() || obj_.state.body.on_ground() || motion == Motion::Falling ||
         motion == Motion::Dead || motion == Motion::TurnRight || motion == Motion::TurnLeft;
}

// Such a motion is recorded, to be taken up on landing, but the table is not asked.
bool CMotionInterp::is_held_back(Motion motion) const {
  const bool travels =
      motion == Motion::WalkForward || motion == Motion::RunForward || motion == Motion::SideStepRight;
  return !contact_allows_move(motion) || (state_.standing_longjump && travels);
}

Code CMotionInterp::refusal_of(Motion motion) const {
  // Rule: combat-refusals
  if (state_.interpreted.style != Motion::NonCombat) {
    if (motion == Motion::Crouch) return Code::CrouchInCombat;
    if (motion == Motion::Sitting) return Code::SitInCombat;
    if (motion == Motion::Sleeping) return Code::SleepInCombat;
    if (has_class(motion, MotionClass::ChatEmote)) return Code::ChatEmoteInCombat;
  }
  // Rule: six-actions
  return is_action(motion) && state_.interpreted.actions.size() >= kMostActions ? Code::TooManyActions
                                                                                : Code::Ok;
}

Code CMotionInterp::DoMotion(Motion motion, const MovementParameters& params) {
  obj_.trace().enter<Function::CMotionInterp_DoMotion>(motion, params.speed, params.hold_key_to_apply);
  const bool cancel_moveto = params.flags.has(MoveFlag::CancelMoveTo);
  if (cancel_moveto) obj_.cancel_moveto();
  // Rule: command-sets-hold-key
  if (params.flags.has(MoveFlag::SetHoldKey)) SetHoldKey(params.hold_key_to_apply, cancel_moveto);

  const Axis adjusted = adjust_motion({motion, params.speed}, params.hold_key_to_apply);
  Code code = refusal_of(motion);
  if (code == Code::Ok) code = DoInterpretedMotion(adjusted.command, at_speed(params, adjusted.speed));
  if (code == Code::Ok && params.flags.has(MoveFlag::ModifyRawState)) state_.raw.ApplyMotion(motion, params);
  return code;
}

Code CMotionInterp::StopMotion(Motion motion, const MovementParameters& params) {
  obj_.trace().enter<Function::CMotionInterp_StopMotion>(motion, params.speed, params.hold_key_to_apply);
  if (params.flags.has(MoveFlag::CancelMoveTo)) obj_.cancel_moveto();

  const Axis stopped = adjust_motion({motion, params.speed}, params.hold_key_to_apply);
  const Code code = StopInterpretedMotion(stopped.command, at_speed(params, stopped.speed));
  if (code == Code::Ok && params.flags.has(MoveFlag::ModifyRawState)) state_.raw.RemoveMotion(motion);
  return code;
}

Code CMotionInterp::DoInterpretedMotion(Motion motion, const MovementParameters& params) {
  obj_.trace().enter<Function::CMotionInterp_DoInterpretedMotion>(motion, params.speed);
  Code code = Code::Ok;
  if (!is_held_back(motion)) {
    code = do_in_table(motion, params);
  } else if (is_action(motion)) {
    code = Code::NotOnGround;
  }
  if (code == Code::Ok && params.flags.has(MoveFlag::ModifyInterpretedState)) {
    state_.interpreted.ApplyMotion(motion, params);
  }
  flush_if_cell_less();
  return code;
}

Code CMotionInterp::do_in_table(Motion motion, const MovementParameters& params) {
  // Rule: death-flushes
  if (motion == Motion::Dead) obj_.RemoveLinkAnimations();
  const Code code = obj_.DoInterpretedMotion(motion, params.speed);
  if (code != Code::Ok) return code;

  Code jump_error =
      params.flags.has(MoveFlag::DisableJumpDuringLink) ? Code::CannotJumpFromHere : allows_jump(motion);
  if (jump_error == Code::Ok && !is_action(motion))
    jump_error = allows_jump(state_.interpreted.forward.command);
  add_to_queue(params.context_id, motion, jump_error);
  return Code::Ok;
}

Code CMotionInterp::StopInterpretedMotion(Motion motion, const MovementParameters& params) {
  obj_.trace().enter<Function::CMotionInterp_StopInterpretedMotion>(motion, params.speed);
  if (!is_held_back(motion)) return stop_in_table(motion, params);
  if (params.flags.has(MoveFlag::ModifyInterpretedState)) state_.interpreted.RemoveMotion(motion);
  flush_if_cell_less();
  return Code::Ok;
}

Code CMotionInterp::stop_in_table(Motion motion, const MovementParameters& params) {
  const Code code = obj_.StopInterpretedMotion(motion, params.speed);
  if (code == Code::Ok) {
    add_to_queue(params.context_id, Motion::Ready, Code::Ok);
    if (params.flags.has(MoveFlag::ModifyInterpretedState)) state_.interpreted.RemoveMotion(motion);
  }
  flush_if_cell_less();
  return code;
}

void CMotionInterp::StopCompletely() {
  obj_.trace().enter<Function::CMotionInterp_StopCompletely>();
  obj_.cancel_moveto();
  const Code jump_error = allows_jump(state_.interpreted.forward.command);
  const auto stand_still = [](Movement& movement) {
    movement.forward = {Motion::Ready};
    movement.sidestep.command = movement.turn.command = Motion::None;
  };
  stand_still(state_.raw);
  stand_still(state_.interpreted);
  if (obj_.state.table != nullptr) MotionTableManager(obj_).PerformMovement({MovementType::StopCompletely});
  add_to_queue(0, Motion::Ready, jump_error);
  flush_if_cell_less();
}

// Rule: run-key-reapplies
void CMotionInterp::set_hold_run(bool on, bool cancel_moveto) {
  const Entered in = obj_.entered(request::HoldRun{on});
  obj_.trace().enter<Function::CMotionInterp_set_hold_run>(on, cancel_moveto);
  SetHoldKey(on ? HoldKey::Run : HoldKey::None, cancel_moveto);
}

void CMotionInterp::SetHoldKey(HoldKey key, bool cancel_moveto) {
  if (key == HoldKey::Invalid || key == state_.raw.current_holdkey) return;
  state_.raw.current_holdkey = key;
  apply_current_movement(cancel_moveto, false);
}

void CMotionInterp::add_to_queue(std::uint32_t context_id, Motion motion, Code jump_error) {
  obj_.trace().enter<Function::CMotionInterp_add_to_queue>(context_id, motion, jump_error);
  state_.pending_motions.push_back({context_id, motion, jump_error});
}

// An object with no cell is never updated, so its links would never play out.
// Rule: no-cell-no-links
void CMotionInterp::flush_if_cell_less() {
  if (!obj_.state.body.has_cell()) obj_.RemoveLinkAnimations();
}

void CMotionInterp::apply_current_movement(bool cancel_moveto, bool disallow_jump) {
  obj_.trace().enter<Function::CMotionInterp_apply_current_movement>(cancel_moveto, disallow_jump);
  apply_raw_or_interpreted(cancel_moveto, disallow_jump);
}

// Rule: exhaustion
void CMotionInterp::ReportExhaustion() {
  const Entered in = obj_.entered(request::ReportExhaustion{});
  apply_raw_or_interpreted(false, false);
}

void CMotionInterp::apply_raw_or_interpreted(bool cancel_moveto, bool disallow_jump) {
  // Rule: inlined-setters
  if (!state_.initted) return;
  // Rule: raw-state-is-the-players
  if (obj_.state.is_player() && obj_.state.last_move_was_autonomous) {
    apply_raw_movement(cancel_moveto, disallow_jump);
  } else {
    apply_interpreted_movement(cancel_moveto, disallow_jump);
  }
}

void CMotionInterp::apply_raw_movement(bool cancel_moveto, bool disallow_jump) {
  const RawMotionState& keys = state_.raw;
  state_.interpreted.style = keys.style;
  state_.interpreted.forward = adjust_motion(keys.forward, keys.forward_holdkey);
  state_.interpreted.sidestep = adjust_motion(keys.sidestep, keys.sidestep_holdkey);
  state_.interpreted.turn = adjust_motion(keys.turn, keys.turn_holdkey);
  apply_interpreted_movement(cancel_moveto, disallow_jump);
}

void CMotionInterp::apply_interpreted_movement(bool cancel_moveto, bool disallow_jump) {
  const InterpretedMotionState& wanted = state_.interpreted;
  MovementParameters params;
  params.flags.set(MoveFlag::SetHoldKey, false);
  params.flags.set(MoveFlag::ModifyInterpretedState, false);
  params.flags.set(MoveFlag::CancelMoveTo, cancel_moveto);
  params.flags.set(MoveFlag::DisableJumpDuringLink, disallow_jump);
  // The speed stays in the parameters, so a stop carries that of the command before it.
  // Rule: stop-carries-speed
  const auto start = [&](Axis axis) {
    params.speed = axis.speed;
    DoInterpretedMotion(axis.command, params);
  };

  if (wanted.forward.command == Motion::RunForward) state_.my_run_rate = wanted.forward.speed;
  // Rule: state-order
  start({wanted.style});
  if (!contact_allows_move(wanted.forward.command)) {
    start({Motion::Falling});
  } else {
    // Rule: action-as-forward-command
    start(state_.standing_longjump ? Axis{Motion::Ready} : wanted.forward);
    if (state_.standing_longjump || wanted.sidestep.command == Motion::None) {
      StopInterpretedMotion(Motion::SideStepRight, params);
    } else {
      start(wanted.sidestep);
    }
  }
  if (wanted.turn.command == Motion::None) {
    // Rule: inlined-turn-stop
    stop_in_table(Motion::TurnRight, params);
  } else {
    start(wanted.turn);
  }
}

void CMotionInterp::move_to_interpreted_state(const Movement& movement, std::span<const Action> actions) {
  const Entered in = obj_.entered(request::UpdateMotion{movement, {actions.begin(), actions.end()}});
  obj_.trace().enter<Function::CMotionInterp_move_to_interpreted_state>(
      movement.style, movement.forward.command, movement.forward.speed, movement.sidestep.command,
      movement.sidestep.speed, movement.turn.command, movement.turn.speed);
  state_.raw.style = movement.style;
  obj_.cancel_moveto();
  const bool disallow_jump = allows_jump(state_.interpreted.forward.command) != Code::Ok;
  static_cast<Movement&>(state_.interpreted) = movement;
  apply_current_movement(true, disallow_jump);
  for (const Action& action : actions) play_listed_action(action);
}

// Rule: which-actions-play
void CMotionInterp::play_listed_action(const Action& action) {
  if (!action_stamp_is_newer(action.stamp, state_.server_action_stamp)) return;
  if (action.autonomous && obj_.state.is_player()) return;  // It played when the key was pressed.
  state_.server_action_stamp = action.stamp;
  MovementParameters params{.speed = action.speed};
  params.flags.set(MoveFlag::Autonomous, action.autonomous);
  DoInterpretedMotion(action.motion, params);
}

void CMotionInterp::enter_default_state() {
  const Entered in = obj_.entered(request::EnterDefaultState{});
  state_.raw = {};
  state_.interpreted = {};
  MotionTableManager(obj_).initialize_state();
  state_.pending_motions.push_back({0, Motion::Ready, Code::Ok});  // Retail inlines add_to_queue here.
  state_.initted = true;
  LeaveGround();
}

void CMotionInterp::MotionDone() {
  if (!motions_pending()) return;
  if (is_action(state_.pending_motions.front().motion)) {
    StickyManager(obj_).UnStick();
    drop_oldest(state_.interpreted.actions);
    drop_oldest(state_.raw.actions);
  }
  drop_oldest(state_.pending_motions);
}

void CMotionInterp::HandleExitWorld() {
  while (motions_pending()) MotionDone();
}

}  // namespace acreplay
