#include "core/movement.h"
#include "harness/checks/signs/signs.h"

namespace acreplay::signs {
namespace {

using enum Function;

constexpr FunctionSet kMoveTos{MoveToManager_MoveToPosition, MoveToManager_MoveToObject};
constexpr FunctionSet kMoveOrTurnTos =
    kMoveTos | FunctionSet{MoveToManager_TurnToHeading, MoveToManager_TurnToObject};

bool is_gait(Motion motion) { return motion == Motion::WalkForward || motion == Motion::RunForward; }

// In the command with which a node begins.
RuleName sign_in_node_start(const Clue& clue) {
  const Motion wanted = clue.wanted.motion(), got = clue.got.motion();
  if (wanted == Motion::TurnRight && got == wanted &&
      clue.wanted.number("speed") == -clue.got.number("speed"))
    return "turn-the-shorter-way";
  if (!is_gait(wanted) || !is_gait(got)) return {};
  if (wanted != got) return "walk-or-run";
  return wanted == Motion::RunForward && clue.setting.is_player == true && !clue.setting.has_skills
             ? "player-keeps-its-rate"
             : "";
}

// Both sides stopped steering at the same call, and face different ways when they are next seen.
bool parts_after_steering(const Clue& clue) {
  const Spot stop =
      clue.wanted.previous({CMotionInterp_DoInterpretedMotion, CMotionInterp_StopInterpretedMotion});
  const Spot node = stop.previous(
      {MoveToManager_BeginNextNode, CMotionInterp_StopCompletely, CMotionInterp_move_to_interpreted_state});
  const bool is_steering_stop = stop.is(CMotionInterp_StopInterpretedMotion) &&
                                stop.motion() == Motion::TurnRight && node.is(MoveToManager_BeginNextNode) &&
                                is_gait(node.next().motion());
  const auto next_seen = [](const Spot& spot) { return spot.is(State) ? spot : spot.next({State}); };
  const Clue seen{next_seen(clue.wanted), next_seen(clue.got)};
  const Spot command = clue.wanted.next({CMotionInterp_DoInterpretedMotion});
  const bool turns_again = command && command.index() < seen.wanted.index();
  return is_steering_stop && !turns_again && (seen.changed() & field_bit(*find_field(State, "heading"))) != 0;
}

}  // namespace

RuleName sign_in_move_to(const Clue& clue) {
  if (clue.wanted.is_one_of(kMoveTos) && !clue.got.is_one_of(kMoveTos) &&
      clue.wanted.previous({CMotionInterp_LeaveGround}) && !clue.wanted.previous({CMotionInterp_HitGround}) &&
      clue.got.is(CMotionInterp_HitGround)) {
    return "created-in-mid-move";
  }
  const Spot order = clue.wanted.previous(kMoveOrTurnTos);
  if (!order) return {};
  if (clue.lacks(MoveToManager_BeginNextNode) && way_in(clue.wanted).is(MoveToManager_TurnToHeading))
    return "turn-begins-at-once";
  if (clue.follows(MoveToManager_BeginNextNode) &&
      clue.changes_only(CMotionInterp_DoInterpretedMotion, {"motion", "speed"}))
    return sign_in_node_start(clue);

  const Spot command = clue.wanted.is(CMotionInterp_DoInterpretedMotion)
                           ? clue.wanted
                           : clue.wanted.next({CMotionInterp_DoInterpretedMotion});
  const bool has_arrived = is_gait(clue.wanted.previous({CMotionInterp_StopInterpretedMotion}).motion());
  if (clue.adds(CMotionInterp_StopCompletely) && clue.follows(MoveToManager_BeginNextNode) && has_arrived &&
      MoveFlags{order.bits("flags")}.has(MoveFlag::UseFinalHeading) &&
      command.motion() == Motion::TurnRight) {
    return "final-heading";
  }
  const Spot message = clue.wanted.next({CMotionInterp_move_to_interpreted_state});
  if (clue.got.is(CMotionInterp_move_to_interpreted_state) && message.has_tick_of(clue.got) &&
      clue.wanted.is_one_of({CMotionInterp_StopInterpretedMotion, CMotionInterp_StopCompletely})) {
    return "message-ends-move-to";
  }
  return order.is_one_of(kMoveTos) && parts_after_steering(clue) ? "steering" : "";
}

}  // namespace acreplay::signs
