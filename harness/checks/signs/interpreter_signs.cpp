#include "core/motion_interp.h"
#include "harness/checks/signs/signs.h"
#include "harness/diff/tolerance.h"

namespace acreplay::signs {
namespace {

using enum Function;

constexpr FunctionSet kKeyCalls{CMotionInterp_DoMotion, CMotionInterp_StopMotion, CMotionInterp_set_hold_run};

bool is_posture(Motion motion) {
  return motion == Motion::Fallen || (motion >= Motion::Crouch && motion <= Motion::Sleeping);
}

RuleName rule_against_jumping_from(Motion motion) {
  const Code early = motion_allows_jump(motion, Numbering::Of2013),
             late = motion_allows_jump(motion, Numbering::Late);
  if (is_posture(motion) || motion == Motion::Falling) return "jump-postures";
  if (early != late) return "late-jump-refusals";
  return early != Code::Ok ? "jump-while-busy" : "";
}

RuleName sign_in_inlined_calls(const Clue& clue) {
  if (clue.adds(CMotionInterp_apply_current_movement) && clue.wanted.is(CSequence_clear_animations))
    return "inlined-setters";
  const FunctionSet queueing{MotionTableManager_add_to_queue, CMotionInterp_add_to_queue};
  if (clue.got.is_one_of(queueing) && !clue.wanted.is_one_of(queueing) &&
      clue.got.previous(FunctionSet::all() - queueing - FunctionSet{CSequence_append_animation})
          .is(CSequence_clear_animations)) {
    return "inlined-default-state";
  }
  // Where the sequence is not traced: it is then the object's very first call.
  if (clue.got.is_one_of(queueing) && clue.got.motion() == Motion::Ready && !clue.got.previous() &&
      !(clue.wanted.is_one_of(queueing) && clue.wanted.motion() == Motion::Ready)) {
    return "inlined-default-state";
  }
  const bool stops_turn =
      clue.wanted.is(CPhysicsObj_StopInterpretedMotion) && clue.wanted.motion() == Motion::TurnRight;
  if (stops_turn && clue.got.is(CMotionInterp_StopInterpretedMotion) &&
      clue.got.motion() == Motion::TurnRight)
    return "inlined-turn-stop";
  return {};
}

RuleName sign_in_jump_refusal(const Clue& clue) {
  const auto wanted = static_cast<Code>(clue.wanted.bits("code"));
  if (wanted == Code::NotOnGround || wanted == Code::TooLoadedToJump)
    return clue.setting.has_skills && wanted != Code::NotOnGround ? "" : "who-may-jump";
  if (wanted == Code::GeneralFailure) return "constraint";
  if (wanted != Code::CannotJumpFromHere) return {};
  Spot asked = clue.wanted.previous({CMotionTable_DoObjectMotion});
  while (asked && !is_substate(asked.motion())) asked = asked.previous({CMotionTable_DoObjectMotion});
  if (const RuleName rule = rule_against_jumping_from(asked.motion());
      !rule.empty() && asked.motion() != Motion::Falling)
    return rule;
  return asked && clue.wanted.previous().is(CMotionInterp_jump) ? "queued-jump-refusal" : "";
}

RuleName sign_in_refusal(const Clue& clue) {
  const FunctionSet jumping{CMotionInterp_jump, CMotionInterp_charge_jump};
  if (clue.wanted.previous().is_one_of(jumping) && clue.got.previous().is_one_of(jumping))
    return sign_in_jump_refusal(clue);
  const auto wanted = static_cast<Code>(clue.wanted.bits("code"));
  if (wanted >= Code::CrouchInCombat && wanted <= Code::ChatEmoteInCombat) return "combat-refusals";
  if (wanted == Code::TooManyActions) return "six-actions";
  return wanted == Code::NotOnGround && clue.follows(CMotionInterp_DoInterpretedMotion)
             ? "held-back-in-the-air"
             : "";
}

RuleName sign_in_message(const Clue& clue) {
  for (const std::string_view field : {"style", "forward"}) {
    const Motion wanted = clue.wanted.motion(field), got = clue.got.motion(field);
    if (wanted == got) continue;
    if (wanted == Motion::Ready) return "absent-means-default";
    if (wire_index(wanted) >= 0x10F && wire_index(wanted) == wire_index(got)) return "two-numberings";
    const bool is_no_command =
        motion_name(got, Numbering::Of2013).empty() && motion_name(got, Numbering::Late).empty();
    if (wanted == Motion::On || wanted == Motion::Off || wire_index(wanted) == wire_index(got) ||
        (wanted == Motion::NonCombat && is_no_command))
      return "wire-index";
  }
  return {};
}

// In the commands that a message's state leads to.
RuleName sign_in_applied_state(const Clue& clue, const Spot& message) {
  const auto is_listed_action = [&](const Spot& spot) {
    return spot.is(CMotionInterp_DoInterpretedMotion) && is_action(spot.motion()) &&
           spot.motion() != message.motion("forward");
  };
  const bool is_other_command =
      !clue.got.is(CMotionInterp_DoInterpretedMotion) || clue.got.motion() != clue.wanted.motion();
  const bool wants_forward =
      clue.wanted.is(CMotionInterp_DoInterpretedMotion) && clue.wanted.motion() == message.motion("forward");
  if (wants_forward && is_other_command && is_action(clue.wanted.motion()))
    return "action-as-forward-command";
  if (wants_forward && is_other_command && clue.got.motion() == Motion::Ready &&
      clue.setting.is_player != true && !message.previous(kKeyCalls)) {
    return "raw-state-is-the-players";
  }
  // A listed action that became another command is no question of stamps.
  if (is_listed_action(clue.wanted) && clue.changes_only(CMotionInterp_DoInterpretedMotion, {"motion"}) &&
      wire_index(clue.wanted.motion()) == wire_index(clue.got.motion()))
    return wire_index(clue.wanted.motion()) >= 0x10F ? "two-numberings" : "wire-index";
  if (is_other_command &&
      ((is_listed_action(clue.got) && clue.got.has_tick_of(message)) || is_listed_action(clue.wanted)))
    return "which-actions-play";
  return {};
}

RuleName sign_in_key(const Clue& clue, const Spot& key) {
  if (clue.lacks(CMotionInterp_apply_current_movement) && clue.follows(CMotionInterp_DoMotion))
    return "command-sets-hold-key";
  if (clue.lacks(CMotionInterp_apply_current_movement) && clue.follows(CMotionInterp_set_hold_run))
    return "run-key-reapplies";
  const bool is_own_stop = key.is(CMotionInterp_StopMotion) &&
                           clue.changes_only(CMotionInterp_StopInterpretedMotion, {"motion", "speed"});
  // A command with a hold key of its own may be right for another state of the run key.
  if ((!is_own_stop && !clue.changes_only(CMotionInterp_DoInterpretedMotion, {"motion", "speed"})) ||
      key.bits("hold_key") != 0)
    return {};
  const Axis wanted{clue.wanted.motion(), clue.wanted.number("speed")},
      got{clue.got.motion(), clue.got.number("speed")};
  if (!clue.setting.has_skills || wanted.command != got.command) return sign_in_adjusted_key(wanted, got);
  // Burden and stamina could lead to any other wrong rate.
  return wanted.command == Motion::RunForward && got.speed == 4.5 ? "run-rate" : "";
}

}  // namespace

Spot way_in(const Spot& spot) {
  constexpr FunctionSet kWaysIn = kKeyCalls | FunctionSet{CMotionInterp_move_to_interpreted_state,
                                                          CMotionInterp_jump,
                                                          CMotionInterp_HitGround,
                                                          CMotionInterp_LeaveGround,
                                                          MoveToManager_BeginNextNode,
                                                          MoveToManager_TurnToHeading,
                                                          Result};
  return spot.previous(kWaysIn);
}

RuleName sign_in_adjusted_key(Axis wanted, Axis got) {
  const auto goes_forward = [](Axis axis) {
    return axis.command == Motion::WalkForward || axis.command == Motion::RunForward;
  };
  if (wanted.command != got.command) {
    if (mirror_command(got).command == wanted.command) return "left-and-back-mirror";
    return goes_forward(wanted) && goes_forward(got) ? "run-key-runs" : "";
  }
  if (floats_match(wanted.speed, got.speed)) return {};
  if (wanted.speed < 0 && got.speed > 0) return "left-and-back-mirror";
  switch (wanted.command) {
    case Motion::TurnRight: return "running-turn";
    case Motion::SideStepRight: return "sidestep-factor";
    case Motion::RunForward: return "run-key-runs";
    case Motion::WalkForward: return wanted.speed < 0 ? "backward-factor" : "";
    default: return {};
  }
}

RuleName sign_in_interpreter(const Clue& clue) {
  if (const RuleName rule = sign_in_inlined_calls(clue); !rule.empty()) return rule;
  if (clue.changes_only(CMotionInterp_add_to_queue, {"jump_error"}))
    return rule_against_jumping_from(clue.wanted.motion());
  if (clue.wanted.is(Result)) return sign_in_refusal(clue);
  if (clue.wanted.is(CMotionInterp_move_to_interpreted_state) && clue.changed() != 0)
    return (clue.changed() & field_bit(kTickField)) == 0 ? sign_in_message(clue) : "";

  if (clue.changes_only(CMotionTable_DoObjectMotion, {"motion", "speed"}) &&
      clue.wanted
          .previous(
              {AnimationSequencer_SetCycle, AnimationSequencer_PlayAction, CPartArray_DoInterpretedMotion})
          .is(AnimationSequencer_SetCycle))
    return sign_in_adjusted_key({clue.wanted.motion(), clue.wanted.number("speed")},
                                {clue.got.motion(), clue.got.number("speed")});

  const Spot input = way_in(clue.wanted);
  if (input.is(CMotionInterp_move_to_interpreted_state)) {
    if (const RuleName rule = sign_in_applied_state(clue, input); !rule.empty()) return rule;
  }
  if (input.is_one_of(kKeyCalls)) {
    if (const RuleName rule = sign_in_key(clue, input); !rule.empty()) return rule;
  }
  const bool ends_a_state = clue.changes_only(CMotionInterp_StopInterpretedMotion, {"speed"}) &&
                            clue.wanted.motion() == Motion::SideStepRight;
  return ends_a_state && input.is(CMotionInterp_move_to_interpreted_state) ? "stop-carries-speed" : "";
}

}  // namespace acreplay::signs
