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
RuleName sign_in_node_start(const DifferenceSite& site) {
  const Motion expected = site.expected.motion(), actual = site.actual.motion();
  if (expected == Motion::TurnRight && actual == expected &&
      site.expected.number("speed") == -site.actual.number("speed"))
    return "turn-the-shorter-way";
  if (!is_gait(expected) || !is_gait(actual)) return {};
  if (expected != actual) return "walk-or-run";
  return expected == Motion::RunForward && site.context.is_player == true && !site.context.has_skills
             ? "player-keeps-its-rate"
             : "";
}

// Both sides stopped steering at the same call, and face different ways when they are next seen.
bool diverges_after_steering(const DifferenceSite& site) {
  const CallCursor stop =
      site.expected.previous({CMotionInterp_DoInterpretedMotion, CMotionInterp_StopInterpretedMotion});
  const CallCursor node = stop.previous(
      {MoveToManager_BeginNextNode, CMotionInterp_StopCompletely, CMotionInterp_move_to_interpreted_state});
  const bool is_steering_stop = stop.is(CMotionInterp_StopInterpretedMotion) &&
                                stop.motion() == Motion::TurnRight && node.is(MoveToManager_BeginNextNode) &&
                                is_gait(node.next().motion());
  const auto next_seen = [](const CallCursor& cursor) {
    return cursor.is(State) ? cursor : cursor.next({State});
  };
  const DifferenceSite seen{next_seen(site.expected), next_seen(site.actual)};
  const CallCursor command = site.expected.next({CMotionInterp_DoInterpretedMotion});
  const bool turns_again = command && command.index() < seen.expected.index();
  return is_steering_stop && !turns_again && (seen.changed() & field_bit(*find_field(State, "heading"))) != 0;
}

}  // namespace

RuleName sign_in_move_to(const DifferenceSite& site) {
  if (site.expected.is_one_of(kMoveTos) && !site.actual.is_one_of(kMoveTos) &&
      site.expected.previous({CMotionInterp_LeaveGround}) &&
      !site.expected.previous({CMotionInterp_HitGround}) && site.actual.is(CMotionInterp_HitGround)) {
    return "created-in-mid-move";
  }
  const CallCursor order = site.expected.previous(kMoveOrTurnTos);
  if (!order) return {};
  if (site.lacks(MoveToManager_BeginNextNode) && way_in(site.expected).is(MoveToManager_TurnToHeading))
    return "turn-begins-at-once";
  if (site.follows(MoveToManager_BeginNextNode) &&
      site.changes_only(CMotionInterp_DoInterpretedMotion, {"motion", "speed"}))
    return sign_in_node_start(site);

  const CallCursor command = site.expected.is(CMotionInterp_DoInterpretedMotion)
                                 ? site.expected
                                 : site.expected.next({CMotionInterp_DoInterpretedMotion});
  const bool has_arrived = is_gait(site.expected.previous({CMotionInterp_StopInterpretedMotion}).motion());
  if (site.adds(CMotionInterp_StopCompletely) && site.follows(MoveToManager_BeginNextNode) && has_arrived &&
      MoveFlags{order.bits("flags")}.has(MoveFlag::UseFinalHeading) &&
      command.motion() == Motion::TurnRight) {
    return "final-heading";
  }
  const CallCursor message = site.expected.next({CMotionInterp_move_to_interpreted_state});
  if (site.actual.is(CMotionInterp_move_to_interpreted_state) && message.has_tick_of(site.actual) &&
      site.expected.is_one_of({CMotionInterp_StopInterpretedMotion, CMotionInterp_StopCompletely})) {
    return "message-ends-move-to";
  }
  return order.is_one_of(kMoveTos) && diverges_after_steering(site) ? "steering" : "";
}

}  // namespace acreplay::signs
