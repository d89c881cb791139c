#include "harness/checks/log_in_capture/call_groups.h"

#include <map>
#include <set>

#include "harness/engine/replayer.h"
#include "harness/port/port_engine.h"

namespace acreplay::log_in_capture {
namespace {

struct CannotTellWords {
  std::string_view name, description;
};

constexpr std::array<CannotTellWords, kCannotTellCallCount> kCannotTellWords{{
    {"completion", "when an animation ends: retail's ticks are not in the capture"},
    {"truncation", "a truncation, which depends on whether a link had just ended"},
    {"ground", "leaving or hitting the ground: the replay has no terrain"},
    {"move_to", "a move-to's turns and arrival, which depend on walls and other bodies"},
    {"far_away", "an object far from the player, which retail may have stopped updating, or forgotten"},
    {"player_input", "the player's keys, which are reconstructed"},
    {"object_order", "the order of different objects"},
    {"stand_in_data", "which animations a motion has: the data is a stand-in"},
    {"outside_capture", "what happened before the capture began, or after it ended"},
}};

template <class... Kinds>
bool verb_is(const Verb& verb) {
  return (std::holds_alternative<Kinds>(verb) || ...);
}

class CallGroupRecorder final : public TraceSink {
 public:
  CallGroupRecorder(const Scenario& scenario, const from_capture::Conversion& conversion,
                    const GameData& data)
      : scenario_(scenario), replayer_(data, scenario.source, this) {
    for (const from_capture::Assumption& assumption : conversion.assumptions)
      assumed_.insert({assumption.frame, assumption.object});
    for (const from_capture::PossibleCreation& creation : conversion.possible_creations)
      may_be_new_.insert({creation.frame, creation.object});
    result_.possible_creations = conversion.possible_creations;
  }

  GroupedReplay record() && {
    Replay& replay = result_.replay;
    replay.trace.name = port::make_engine()->name();
    replay.trace.is_program_output = true;
    replayer_.begin(scenario_.header);
    for (; step_ < scenario_.steps.size(); ++step_) replayer_.step(scenario_.steps[step_]);
    result_.ticks = replayer_.world().ticks();
    replay.stand_in_data = replayer_.used_stand_in();
    replay.stand_in_note = replayer_.stand_in_note();
    replay.warnings = replayer_.warnings();
    return std::move(result_);
  }

  void on_call(const Call& call) override {
    std::vector<CallGroup>& groups = result_.groups;
    if (groups.empty() || groups.back().step != step_ || groups.back().tick != call.tick ||
        groups.back().object != call.object) {
      groups.push_back({step_, call.tick, call.object, why_cannot_tell(call.object)});
    }
    const bool changes_ground = call.function == Function::CMotionInterp_HitGround ||
                                call.function == Function::CMotionInterp_LeaveGround;
    if (changes_ground && groups.back().cannot_tell == CannotTellCall::Completion)
      groups.back().cannot_tell = CannotTellCall::Ground;
    result_.group_of_call.push_back(static_cast<std::uint32_t>(groups.size() - 1));
    result_.replay.trace.push_back(call);
  }

 private:
  bool is_near_sleep(const Object& object) {
    constexpr double kMetres = 85;  // Neither position is exact.
    if (object.is_player()) player_ = object.id;
    const Object* player = replayer_.world().find(player_);
    return player != nullptr && distance(player->body.frame.origin, object.body.frame.origin) >= kMetres;
  }

  std::optional<CannotTellCall> why_cannot_tell(ObjectId id) {
    using namespace verb;
    const Step& step = scenario_.steps[step_];
    const Verb& running = std::get<Input>(step.statement).verb;
    const Object& object = *replayer_.world().find(id);
    const bool is_far = is_near_sleep(object);
    const bool in_the_air = object.is_creature() && object.body.has_cell() && !object.body.on_ground();

    if (verb_is<Spawn, EnterWorld, DoMotion>(running) && assumed_.contains({step.line, id}))
      return CannotTellCall::OutsideCapture;
    if (may_be_new_.contains({step.line, id})) return CannotTellCall::FarAway;
    if (verb_is<UpdatePosition, ReportPosition>(running) || in_the_air) return CannotTellCall::Ground;
    if (object.move_to.movement_type != MovementType::None ||
        verb_is<MoveToPosition, MoveToObject, TurnToHeading, TurnToObject>(running)) {
      return CannotTellCall::MoveTo;
    }
    if (verb_is<DoMotion, StopMotion, StopCompletely, HoldRun, ChargeJump, Jump>(running))
      return CannotTellCall::PlayerInput;
    if (is_far && verb_is<Tick, EnterWorld, Despawn>(running)) return CannotTellCall::FarAway;
    if (verb_is<Tick>(running)) return CannotTellCall::Completion;
    return std::nullopt;
  }

  const Scenario& scenario_;
  Replayer replayer_;
  std::set<std::pair<std::uint32_t, ObjectId>> assumed_, may_be_new_;
  std::uint32_t step_ = 0;
  ObjectId player_{};
  GroupedReplay result_;
};

// A port does not say which input made a call, so all that an object does in a tick is one group.
GroupedReplay with_calls_of(Replay port, const GroupedReplay& core) {
  std::map<std::pair<ObjectId, std::uint32_t>, CallGroup> by_tick;
  for (const CallGroup& group : core.groups) {
    CallGroup& merged = by_tick.try_emplace({group.object, group.tick}, group).first->second;
    // A message's calls can be judged, whatever the tick that follows it does.
    if (!merged.cannot_tell && group.cannot_tell != CannotTellCall::Completion) merged = group;
  }
  GroupedReplay result{.ticks = core.ticks, .possible_creations = core.possible_creations};
  for (const Trace::Entry& call : port.trace.entries()) {
    const ObjectId object{call.object};
    if (result.groups.empty() || result.groups.back().object != object ||
        result.groups.back().tick != call.tick) {
      const auto later = by_tick.upper_bound({object, call.tick});
      const bool known = later != by_tick.begin() && std::prev(later)->second.object == object;
      CallGroup group = known ? std::prev(later)->second : CallGroup{.object = object};
      group.tick = call.tick;
      result.groups.push_back(group);
    }
    result.group_of_call.push_back(static_cast<std::uint32_t>(result.groups.size() - 1));
  }
  port.stand_in_data = core.replay.stand_in_data;
  result.replay = std::move(port);
  return result;
}

}  // namespace

std::string_view name_of(CannotTellCall cannot_tell) { return kCannotTellWords[raw(cannot_tell)].name; }
std::string_view describe(CannotTellCall cannot_tell) {
  return kCannotTellWords[raw(cannot_tell)].description;
}

std::optional<CannotTellCall> cannot_tell_of(Function function, bool stand_in_data) {
  switch (function) {
    case Function::CPhysicsObj_MotionDone:
    case Function::MotionTableManager_AnimationDone:
    case Function::Hook: return CannotTellCall::Completion;
    case Function::MotionTableManager_truncate_animation_list:
    case Function::CSequence_remove_link_animations: return CannotTellCall::Truncation;
    case Function::CSequence_append_animation:
      return stand_in_data ? std::optional(CannotTellCall::StandInData) : std::nullopt;
    default: return std::nullopt;
  }
}

GroupedReplay replay_in_call_groups(const Scenario& scenario, const from_capture::Conversion& conversion,
                                    const GameData& data, Engine* port) {
  GroupedReplay core = CallGroupRecorder(scenario, conversion, data).record();
  return port == nullptr ? std::move(core) : with_calls_of(port->run(scenario, data), core);
}

}  // namespace acreplay::log_in_capture
