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

RuleName sign_in_inlined_calls(const DifferenceSite& site) {
  if (site.adds(CMotionInterp_apply_current_movement) && site.expected.is(CSequence_clear_animations))
    return "inlined-setters";
  const FunctionSet queueing{MotionTableManager_add_to_queue, CMotionInterp_add_to_queue};
  if (site.actual.is_one_of(queueing) && !site.expected.is_one_of(queueing) &&
      site.actual.previous(FunctionSet::all() - queueing - FunctionSet{CSequence_append_animation})
          .is(CSequence_clear_animations)) {
    return "inlined-default-state";
  }
  // Where the sequence is not traced: it is then the object's very first call.
  if (site.actual.is_one_of(queueing) && site.actual.motion() == Motion::Ready && !site.actual.previous() &&
      !(site.expected.is_one_of(queueing) && site.expected.motion() == Motion::Ready)) {
    return "inlined-default-state";
  }
  const bool stops_turn =
      site.expected.is(CPhysicsObj_StopInterpretedMotion) && site.expected.motion() == Motion::TurnRight;
  if (stops_turn && site.actual.is(CMotionInterp_StopInterpretedMotion) &&
      site.actual.motion() == Motion::TurnRight)
    return "inlined-turn-stop";
  return {};
}

RuleName sign_in_jump_refusal(const DifferenceSite& site) {
  const auto expected = static_cast<Code>(site.expected.bits("code"));
  if (expected == Code::NotOnGround || expected == Code::TooLoadedToJump)
    return site.context.has_skills && expected != Code::NotOnGround ? "" : "who-may-jump";
  if (expected == Code::GeneralFailure) return "constraint";
  if (expected != Code::CannotJumpFromHere) return {};
  CallCursor asked = site.expected.previous({CMotionTable_DoObjectMotion});
  while (asked && !is_substate(asked.motion())) asked = asked.previous({CMotionTable_DoObjectMotion});
  if (const RuleName rule = rule_against_jumping_from(asked.motion());
      !rule.empty() && asked.motion() != Motion::Falling)
    return rule;
  return asked && site.expected.previous().is(CMotionInterp_jump) ? "queued-jump-refusal" : "";
}

RuleName sign_in_refusal(const DifferenceSite& site) {
  const FunctionSet jumping{CMotionInterp_jump, CMotionInterp_charge_jump};
  if (site.expected.previous().is_one_of(jumping) && site.actual.previous().is_one_of(jumping))
    return sign_in_jump_refusal(site);
  const auto expected = static_cast<Code>(site.expected.bits("code"));
  if (expected >= Code::CrouchInCombat && expected <= Code::ChatEmoteInCombat) return "combat-refusals";
  if (expected == Code::TooManyActions) return "six-actions";
  return expected == Code::NotOnGround && site.follows(CMotionInterp_DoInterpretedMotion)
             ? "held-back-in-the-air"
             : "";
}

RuleName sign_in_message(const DifferenceSite& site) {
  for (const std::string_view field : {"style", "forward"}) {
    const Motion expected = site.expected.motion(field), actual = site.actual.motion(field);
    if (expected == actual) continue;
    if (expected == Motion::Ready) return "absent-means-default";
    if (wire_index(expected) >= 0x10F && wire_index(expected) == wire_index(actual)) return "two-numberings";
    const bool is_no_command =
        motion_name(actual, Numbering::Of2013).empty() && motion_name(actual, Numbering::Late).empty();
    if (expected == Motion::On || expected == Motion::Off || wire_index(expected) == wire_index(actual) ||
        (expected == Motion::NonCombat && is_no_command))
      return "wire-index";
  }
  return {};
}

// In the commands that a message's state leads to.
RuleName sign_in_applied_state(const DifferenceSite& site, const CallCursor& message) {
  const auto is_listed_action = [&](const CallCursor& cursor) {
    return cursor.is(CMotionInterp_DoInterpretedMotion) && is_action(cursor.motion()) &&
           cursor.motion() != message.motion("forward");
  };
  const bool is_other_command =
      !site.actual.is(CMotionInterp_DoInterpretedMotion) || site.actual.motion() != site.expected.motion();
  const bool wants_forward = site.expected.is(CMotionInterp_DoInterpretedMotion) &&
                             site.expected.motion() == message.motion("forward");
  if (wants_forward && is_other_command && is_action(site.expected.motion()))
    return "action-as-forward-command";
  if (wants_forward && is_other_command && site.actual.motion() == Motion::Ready &&
      site.context.is_player != true && !message.previous(kKeyCalls)) {
    return "raw-state-is-the-players";
  }
  // A listed action that became another command is no question of stamps.
  if (is_listed_action(site.expected) && site.changes_only(CMotionInterp_DoInterpretedMotion, {"motion"}) &&
      wire_index(site.expected.motion()) == wire_index(site.actual.motion()))
    return wire_index(site.expected.motion()) >= 0x10F ? "two-numberings" : "wire-index";
  if (is_other_command && ((is_listed_action(site.actual) && site.actual.has_tick_of(message)) ||
                           is_listed_action(site.expected)))
    return "which-actions-play";
  return {};
}

RuleName sign_in_key(const DifferenceSite& site, const CallCursor& key) {
  if (site.lacks(CMotionInterp_apply_current_movement) && site.follows(CMotionInterp_DoMotion))
    return "command-sets-hold-key";
  if (site.lacks(CMotionInterp_apply_current_movement) && site.follows(CMotionInterp_set_hold_run))
    return "run-key-reapplies";
  const bool is_own_stop = key.is(CMotionInterp_StopMotion) &&
                           site.changes_only(CMotionInterp_StopInterpretedMotion, {"motion", "speed"});
  // A command with a hold key of its own may be right for another state of the run key.
  if ((!is_own_stop && !site.changes_only(CMotionInterp_DoInterpretedMotion, {"motion", "speed"})) ||
      key.bits("hold_key") != 0)
    return {};
  const Axis expected{site.expected.motion(), site.expected.number("speed")},
      actual{site.actual.motion(), site.actual.number("speed")};
  if (!site.context.has_skills || expected.command != actual.command)
    return sign_in_adjusted_key(expected, actual);
  // Burden and stamina could lead to any other wrong rate.
  return expected.command == Motion::RunForward && actual.speed == 4.5 ? "run-rate" : "";
}

}  // namespace

CallCursor way_in(const CallCursor& cursor) {
  constexpr FunctionSet kWaysIn = kKeyCalls | FunctionSet{CMotionInterp_move_to_interpreted_state,
                                                          CMotionInterp_jump,
                                                          CMotionInterp_HitGround,
                                                          CMotionInterp_LeaveGround,
                                                          MoveToManager_BeginNextNode,
                                                          MoveToManager_TurnToHeading,
                                                          Result};
  return cursor.previous(kWaysIn);
}

RuleName sign_in_adjusted_key(Axis expected, Axis actual) {
  const auto goes_forward = [](Axis axis) {
    return axis.command == Motion::WalkForward || axis.command == Motion::RunForward;
  };
  if (expected.command != actual.command) {
    if (mirror_command(actual).command == expected.command) return "left-and-back-mirror";
    return goes_forward(expected) && goes_forward(actual) ? "run-key-runs" : "";
  }
  if (floats_match(expected.speed, actual.speed)) return {};
  if (expected.speed < 0 && actual.speed > 0) return "left-and-back-mirror";
  switch (expected.command) {
    case Motion::TurnRight: return "running-turn";
    case Motion::SideStepRight: return "sidestep-factor";
    case Motion::RunForward: return "run-key-runs";
    case Motion::WalkForward: return expected.speed < 0 ? "backward-factor" : "";
    default: return {};
  }
}

RuleName sign_in_interpreter(const DifferenceSite& site) {
  if (const RuleName rule = sign_in_inlined_calls(site); !rule.empty()) return rule;
  if (site.changes_only(CMotionInterp_add_to_queue, {"jump_error"}))
    return rule_against_jumping_from(site.expected.motion());
  if (site.expected.is(Result)) return sign_in_refusal(site);
  if (site.expected.is(CMotionInterp_move_to_interpreted_state) && site.changed() != 0)
    return (site.changed() & field_bit(kTickField)) == 0 ? sign_in_message(site) : "";

  if (site.changes_only(CMotionTable_DoObjectMotion, {"motion", "speed"}) &&
      site.expected
          .previous(
              {AnimationSequencer_SetCycle, AnimationSequencer_PlayAction, CPartArray_DoInterpretedMotion})
          .is(AnimationSequencer_SetCycle))
    return sign_in_adjusted_key({site.expected.motion(), site.expected.number("speed")},
                                {site.actual.motion(), site.actual.number("speed")});

  const CallCursor input = way_in(site.expected);
  if (input.is(CMotionInterp_move_to_interpreted_state)) {
    if (const RuleName rule = sign_in_applied_state(site, input); !rule.empty()) return rule;
  }
  if (input.is_one_of(kKeyCalls)) {
    if (const RuleName rule = sign_in_key(site, input); !rule.empty()) return rule;
  }
  const bool ends_a_state = site.changes_only(CMotionInterp_StopInterpretedMotion, {"speed"}) &&
                            site.expected.motion() == Motion::SideStepRight;
  return ends_a_state && input.is(CMotionInterp_move_to_interpreted_state) ? "stop-carries-speed" : "";
}

}  // namespace acreplay::signs
