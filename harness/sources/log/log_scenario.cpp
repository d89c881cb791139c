#include "harness/sources/log/log_scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "decoders/io/input_error.h"
#include "harness/sources/log/log_pacing.h"
#include "harness/sources/log/logged_objects.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::from_log {
namespace {

constexpr float kHalfGravity = 4.9F;
// A creature's creation, with its two falls and its landing, is shorter than this.
constexpr std::size_t kLongestCreation = 64;

Movement movement_in(const Hit& line) {
  const auto axis = [&](std::string_view command, std::string_view speed, Motion absent) {
    return Axis{line.command(command).value_or(absent), line.real(speed).value_or(1)};
  };
  return {line.command("style").value_or(Motion::NonCombat), axis("forward", "forward_speed", Motion::Ready),
          axis("sidestep", "sidestep_speed", Motion::None), axis("turn", "turn_speed", Motion::None)};
}

class ScenarioRecovery {
 public:
  ScenarioRecovery(const Trace& log, std::span<const OutermostCall> calls, ScenarioSink& sink)
      : log_(log),
        calls_(calls),
        sink_(sink),
        traced_(log.traced().functions | log.occurring()),
        pacing_(pace(calls, log)) {
    for (std::size_t at = 0; at < calls.size(); ++at) {
      if (calls[at].is(Function::CMotionInterp_HitGround)) landings_.emplace(actor_of(calls[at], log), at);
    }
  }

  void write() {
    say("The outermost calls of a log. What the log does not show is assumed: mend it where you know "
        "better.");
    assume(std::string(pacing_.assumption));
    assume("the objects stand in a row on level ground");
    spawn_objects();
    for (; at_ < calls_.size(); ++at_) {
      line_ = log_.entries()[calls_[at_].head().index].line;
      actor_ = actor_of(calls_[at_], log_);
      if (actor_ != ObjectId::None) take(calls_[at_]);
    }
    wait(kTicksToSettle);
  }

 private:
  struct Actor {
    verb::Spawn spawn;
    bool is_present = false;
    std::uint16_t last_stamp = 0;
  };

  void say(std::string text) { sink_.step({Comment{std::move(text)}, line_}); }
  void assume(const std::string& text) { say("assumed: " + text); }
  void assume_once(const std::string& text) {
    if (assumed_.insert(text).second) assume(text);
  }
  void wait(std::uint64_t ticks) {
    if (ticks > 0) sink_.step({Input{.verb = verb::Tick{static_cast<std::uint32_t>(ticks)}}, line_});
  }

  // Time is let pass only when there is something to do, so that pauses join up.
  void give(Verb verb) {
    const std::uint64_t due = pacing_.tick_of[at_];
    wait(due - std::exchange(now_, due));
    sink_.step({Input{actor_, std::move(verb)}, line_});
  }

  void spawn_objects() {
    bool has_prelude = false;
    for (const LoggedObject& member : cast_of(calls_, log_)) {
      actors_[member.id] = {member.spawn, !member.is_made_in_log};
      for (const std::string& assumption : member.assumptions) {
        say(fmt::format("assumed of 0x{:08X}: {}", raw(member.id), assumption));
      }
      if (!member.is_made_in_log) sink_.step({Input{member.id, member.spawn}, line_});
      for (const Verb& verb : member.prelude) sink_.step({Input{member.id, verb}, line_});
      has_prelude |= !member.prelude.empty();
    }
    if (has_prelude) wait(kTicksToSettle);
  }

  // The call that many on, if it is the same object's and no gap comes before it.
  const OutermostCall* ahead(std::size_t distance) const {
    const OutermostCall* call = at_ + distance < calls_.size() ? &calls_[at_ + distance] : nullptr;
    return call && !call->follows_gap && actor_of(*call, log_) == actor_ ? call : nullptr;
  }

  // The distance to the next chain, past lines of flushes and truncations; 0 if something else comes first.
  std::size_t distance_to_chain() const {
    for (std::size_t distance = 1; const OutermostCall* call = ahead(distance); ++distance) {
      if (call->entry) return distance;
      const bool is_nested = kTruncation.has(call->head().function) ||
                             call->head().integer("success") == 0U ||
                             call->is(Function::CSequence_remove_all_link_animations);
      if (!is_nested) break;
    }
    return 0;
  }

  const OutermostCall* next_chain(Entry entry) const {
    const std::size_t distance = distance_to_chain();
    return distance > 0 && ahead(distance)->entry == entry ? ahead(distance) : nullptr;
  }

  // For a call whose verb leads to the re-application by itself.
  void skip_application() {
    if (next_chain(Entry::ApplyCurrentMovement) != nullptr) at_ += distance_to_chain();
  }

  void take(const OutermostCall& call) {
    if (call.follows_gap)
      say(fmt::format("the log has a gap before line {}; the calls in it are not replayed", line_));
    if (call.is_unexplained)
      return say(fmt::format("line {} is left out: the core gives no such call there", line_));
    if (call.entry) return take_chain(call);
    if (call.is(Function::CSequence_clear_animations)) return make_object();
    if (info(call.head().function).name.starts_with("MoveToManager")) {
      return assume_once(
          "a move-to depends on positions that the log lacks, so the commands that it gave are replayed "
          "instead");
    }
    // Otherwise the commands that these lead to cannot be told from others, and are replayed as they come.
    if (calls_functions(traced_).has(Function::CMotionInterp_apply_current_movement))
      take_key_or_ground(call.head());
  }

  void make_object() {
    Actor& actor = actors_[actor_];
    if (!log_.has_objects() && actor.is_present) return;
    if (std::exchange(actor.is_present, true)) give(verb::Despawn{});
    give(actor.spawn);
    // Its lines end with the landing, or else with the second of the two default states.
    std::size_t length = 0;
    for (std::size_t distance = 1; distance < kLongestCreation && ahead(distance) != nullptr; ++distance) {
      if (length == 0 && ahead(distance)->is(Function::CSequence_clear_animations)) length = distance;
      if (!ahead(distance)->is(Function::CMotionInterp_HitGround)) continue;
      length = distance;
      break;
    }
    at_ += length;
    skip_application();
  }

  void take_key_or_ground(const Hit& line) {
    if (line.is(Function::CMotionInterp_set_hold_run)) {
      give(verb::HoldRun{line.integer("on") != 0U});
    } else if (line.is(Function::CMotionInterp_charge_jump)) {
      return give(verb::ChargeJump{});
    } else if (line.is(Function::CMotionInterp_jump)) {
      return jump(line.real("extent").value_or(1));
    } else if (line.is(Function::CMotionInterp_LeaveGround)) {
      leave_ground();
    } else if (!line.is(Function::CMotionInterp_HitGround)) {
      return;
    }
    skip_application();
  }

  // The upward speed that brings the object down in the tick of its next HitGround; none if there is none.
  std::optional<float> speed_for_flight() {
    const auto landing = landings_.upper_bound({actor_, at_});
    if (landing == landings_.end() || landing->first != actor_) return std::nullopt;
    assume_once("each jump or fall is as high as it must be to end where the log's does");
    const auto ticks = static_cast<float>(pacing_.tick_of[landing->second] - pacing_.tick_of[at_]);
    return kHalfGravity * (ticks + (log_.has_ticks() ? 0.5F : -0.5F)) / kTicksPerSecond;
  }

  void jump(float extent) {
    if (!std::isfinite(extent)) {
      assume_once("a jump whose extent is not a finite number is a full one");
      extent = 1;
    }
    const bool leaves = ahead(1) != nullptr && ahead(1)->is(Function::CMotionInterp_LeaveGround);
    const std::optional<float> speed = leaves && extent >= kEpsilon ? speed_for_flight() : std::nullopt;
    if (speed) give(verb::SetRates{.jump_vz = *speed / std::min(extent, 1.0F)});
    give(verb::Jump{extent});
    if (!leaves) return;
    ++at_;
    skip_application();
  }

  void leave_ground() {
    const std::optional<float> speed = speed_for_flight();
    if (!speed) return give(verb::LeaveWorld{});
    if (actors_[actor_].spawn.kind != ObjectKind::Player) return give(verb::VectorUpdate{{0, 0, *speed}});
    assume_once("a player who falls has jumped, since the ground is level");
    give(verb::SetRates{.jump_vz = speed});
    give(verb::Jump{});
  }

  void take_chain(const OutermostCall& call) {
    switch (*call.entry) {
      case Entry::StopCompletely: return give(verb::StopCompletely{});
      case Entry::MoveToInterpretedState: return receive_motion(call);
      case Entry::ApplyCurrentMovement:
        assume_once(
            "where the log does not show why the movement was applied anew, its commands are replayed one by "
            "one");
        for (const OutermostCall& command : commands_in(call, traced_)) {
          if (command.entry) take_command(command);
        }
        return;
      default: return take_command(call);
    }
  }

  void take_command(const OutermostCall& call) {
    if (!call.motion()) return say(fmt::format("line {} is left out: its motion is not shown", line_));
    if (!call.speed()) assume_once("a speed that the log does not show is 1");
    const Motion motion = *call.motion();
    const float speed = call.speed().value_or(1);
    const auto key =
        static_cast<HoldKey>(std::min<std::uint32_t>(call.head().integer("hold_key").value_or(0), 2));
    const OutermostCall* message =
        call.entry == Entry::DoMotion ? next_chain(Entry::MoveToInterpretedState) : nullptr;
    if (message != nullptr && message->head().command("style") == motion) return;  // The message's own doing.

    switch (*call.entry) {
      case Entry::DoMotion: {
        // A key that is not the present one is taken up, with a re-application, unless the flag is off.
        const bool applies = call.find(Function::CMotionInterp_apply_current_movement) != nullptr;
        return give(verb::DoMotion{{motion, speed, key, applies || key == HoldKey::Invalid}});
      }
      case Entry::StopMotion: return give(verb::StopMotion{{motion, speed, key}});
      case Entry::DoInterpretedMotion: return give(verb::DoInterpreted{{motion, speed}});
      case Entry::SetCycle:
        return give(verb::SetCycle{call.head().command("style").value_or(Motion::None), motion, speed});
      case Entry::PlayAction: return give(verb::PlayAction{motion, speed});
      default: return give(verb::StopInterpreted{{motion, speed}});
    }
  }

  // The actions that follow at once are taken to be the message's.
  void receive_motion(const OutermostCall& call) {
    constexpr std::uint16_t kStampMask = 0x7FFF;
    if (call.find(Function::CMotionInterp_StopCompletely) != nullptr) give(verb::StopCompletely{});
    verb::UpdateMotion message{movement_in(call.head())};
    while (const OutermostCall* action = next_chain(Entry::DoInterpretedMotion)) {
      const std::size_t place = at_ + distance_to_chain();
      if (!is_action(action->motion().value_or(Motion::None)) ||
          pacing_.tick_of[place] != pacing_.tick_of[at_])
        break;
      std::uint16_t& stamp = actors_[actor_].last_stamp;
      stamp = (stamp + 1) & kStampMask;
      message.actions.push_back({*action->motion(), stamp, action->speed().value_or(1)});
      at_ = place;
    }
    give(std::move(message));
  }

  const Trace& log_;
  std::span<const OutermostCall> calls_;
  ScenarioSink& sink_;
  FunctionSet traced_;
  Pacing pacing_;
  std::map<ObjectId, Actor> actors_;
  std::set<std::pair<ObjectId, std::size_t>> landings_;  // Each object's, by place among the calls.
  std::set<std::string> assumed_;

  std::size_t at_ = 0;
  std::uint32_t line_ = 1;
  ObjectId actor_{};
  std::uint64_t now_ = 0;
};

}  // namespace
}  // namespace acreplay::from_log

namespace acreplay::from_log {

void stream_log_scenario(const Trace& log, ScenarioSink& sink) {
  const std::vector<LogSection> sections = sections_of(log, {});
  const std::vector<OutermostCall> calls = outermost_calls(log, sections);
  const auto is_input = [](const OutermostCall& call) {
    return call.entry || call.is(Function::CSequence_clear_animations);
  };
  if (std::ranges::none_of(calls, is_input)) {
    throw InputError(
        log.name, "the log holds no command that can be replayed",
        "'acreplay inspect' says what it holds, and 'acreplay cdb-script' records one that does");
  }
  sink.begin({numbering_shown(sections).value_or(Numbering::Of2013), StandIn::Plausible});
  ScenarioRecovery(log, calls, sink).write();
  sink.end();
}

}  // namespace acreplay::from_log
