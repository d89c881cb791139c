#include "harness/sources/log/logged_objects.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/motion_interp.h"

namespace acreplay::from_log {
namespace {

constexpr TableId kHumanTable{0x09000001};
constexpr double kMetresApart = 3;

using Calls = std::vector<const OutermostCall*>;

// Only the client's own player has keys. A message changes the style by way of DoMotion too.
bool is_key(const OutermostCall* call) {
  constexpr FunctionSet kKeys{Function::CMotionInterp_StopMotion, Function::CMotionInterp_set_hold_run,
                              Function::CMotionInterp_charge_jump, Function::CMotionInterp_jump};
  return kKeys.has(call->head().function) ||
         (call->entry == Entry::DoMotion && !is_style(call->motion().value_or(Motion::NonCombat)));
}

// What has no gravity does nothing on leaving or meeting the ground.
bool ignores_ground(const Calls& calls, const Trace& log) {
  const auto landing = std::ranges::find_if(calls, [](const OutermostCall* call) {
    return call->is(Function::CMotionInterp_HitGround) || call->is(Function::CMotionInterp_LeaveGround);
  });
  if (landing == calls.end() || !log.occurring().has(Function::CMotionInterp_DoInterpretedMotion))
    return false;
  const auto next = std::find_if(landing + 1, calls.end(), [](const OutermostCall* call) {
    return call->entry || call->is(Function::CMotionInterp_HitGround);
  });
  return next != calls.end() && !(*next)->entry;
}

void choose_kind(const Calls& calls, const Trace& log, LoggedObject& member) {
  if (!log.has_objects() || (is_player_guid(member.id) && std::ranges::any_of(calls, is_key))) {
    member.spawn.kind = ObjectKind::Player;
  } else if (ignores_ground(calls, log)) {
    member.spawn.kind = ObjectKind::Object;
  }
}

// A run shows the rate best. A backward walk or a sidestep that is faster than its key would give shows it
// too. A re-application's keys are taken to be at speed 1.
std::optional<float> run_rate_in(const OutermostCall& call, bool from_a_run) {
  constexpr float kSidestepFactor = kWalkSpeed / kSidestepSpeed / 2;
  const bool is_pressed = call.entry == Entry::DoMotion && call.motion() != Motion::RunForward;
  if (!is_pressed && call.entry != Entry::ApplyCurrentMovement) return std::nullopt;
  const float asked = is_pressed ? std::abs(call.speed().value_or(1)) : 1;
  for (const Hit& line : Hits(call.lines).subspan(1)) {
    const float rate = line.speed().value_or(0) / asked;
    if (!line.is(Function::CMotionInterp_DoInterpretedMotion) || !std::isnormal(rate)) continue;
    if (line.motion() == Motion::RunForward && rate > 0) return rate;
    const float unhurried = line.motion() == Motion::SideStepRight ? kSidestepFactor
                            : line.motion() == Motion::WalkForward && rate < 0
                                ? mirror_command({Motion::WalkBackwards}).speed
                                : 0;
    const float factor = unhurried == 0 ? 0 : std::abs(rate / unhurried);
    if (!from_a_run && factor > 1 + kEpsilon) return factor;
  }
  return std::nullopt;
}

float run_rate_of(const Calls& calls) {
  for (const bool from_a_run : {true, false}) {
    for (const OutermostCall* call : calls) {
      if (const std::optional<float> rate = run_rate_in(*call, from_a_run)) return *rate;
    }
  }
  return 1;
}

StateContext first_state_shown(const Calls& calls, const Trace& log) {
  for (const OutermostCall* call : calls) {
    if (const Hit* request = call->find(Function::MotionTableManager_PerformMovement))
      return log[request->index].before;
  }
  return {};
}

// A motion that is stopped before it was started, and a run key that is let go first, were on already.
void add_what_is_ended(const Calls& calls, LoggedObject& member) {
  std::set<Motion> started;
  bool has_run_key = false;
  for (const OutermostCall* call : calls) {
    if (call->is(Function::CMotionInterp_set_hold_run) && !std::exchange(has_run_key, true) &&
        call->head().integer("on") == 0U) {
      member.prelude.emplace_back(verb::HoldRun{true});
    }
    const bool is_stop = call->entry == Entry::StopMotion || call->entry == Entry::StopInterpretedMotion ||
                         call->entry == Entry::InlinedTurnStop;
    const std::optional<Motion> motion = call->motion();
    const bool was_on = is_stop && motion &&
                        call->find(Function::MotionTableManager_add_to_queue) != nullptr &&
                        !started.contains(mirror_command({*motion}).command) && motion != Motion::Ready;
    if (was_on && call->entry == Entry::StopMotion) member.prelude.emplace_back(verb::DoMotion{{*motion}});
    if (was_on && call->entry != Entry::StopMotion)
      member.prelude.emplace_back(verb::DoInterpreted{{*motion}});
    for (const Hit& line : call->lines) {
      if (line.motion() && (was_on || !is_stop)) started.insert(mirror_command({*line.motion()}).command);
    }
  }
}

void choose_prelude(const Calls& calls, const StateContext& state, LoggedObject& member) {
  if (state.style && state.substate && *state.style != 0) {
    if (Motion{*state.style} != Motion::NonCombat)
      member.prelude.emplace_back(verb::DoInterpreted{{Motion{*state.style}}});
    if (Motion{*state.substate} != Motion::Ready) {
      member.prelude.emplace_back(verb::DoInterpreted{{Motion{*state.substate}, state.speed.value_or(1)}});
    }
  } else {
    member.assumptions.emplace_back(
        "it begins at rest in NonCombat; a motion that the log stops but never starts is already playing");
  }
  add_what_is_ended(calls, member);
}

LoggedObject object_for(ObjectId id, const Calls& calls, const Trace& log) {
  LoggedObject member{.id = id, .spawn = {.table = kHumanTable}};
  if (!log.has_objects())
    member.assumptions.emplace_back("the log has no guids, so all its calls are one player's");
  choose_kind(calls, log, member);
  if (member.spawn.kind == ObjectKind::Player) member.spawn.run_rate = run_rate_of(calls);

  const StateContext state = first_state_shown(calls, log);
  if (state.table && is_table_id(*state.table)) {
    member.spawn.table = TableId{*state.table};
  } else {
    member.assumptions.emplace_back("it has the human's motion table");
  }
  member.is_made_in_log = calls.front()->is(Function::CSequence_clear_animations);
  if (!member.is_made_in_log) choose_prelude(calls, state, member);
  return member;
}

}  // namespace

ObjectId actor_of(const OutermostCall& call, const Trace& log) {
  return log.has_objects() ? call.object() : kAssumedObject;
}

std::vector<LoggedObject> cast_of(std::span<const OutermostCall> calls, const Trace& log) {
  std::map<ObjectId, Calls> by_object;
  std::vector<ObjectId> in_order;
  for (const OutermostCall& call : calls) {
    const ObjectId id = actor_of(call, log);
    if (id == ObjectId::None) continue;
    if (!by_object.contains(id)) in_order.push_back(id);
    by_object[id].push_back(&call);
  }
  std::vector<LoggedObject> objects;
  for (const ObjectId id : in_order) {
    const double x = kMetresApart * static_cast<double>(objects.size());
    objects.push_back(object_for(id, by_object[id], log));
    objects.back().spawn.pos.x = x;
  }
  return objects;
}

}  // namespace acreplay::from_log
