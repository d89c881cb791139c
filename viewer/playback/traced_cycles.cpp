#include "viewer/playback/traced_cycles.h"

#include <algorithm>
#include <utility>

#include "harness/diff/cycles.h"
#include "harness/diff/tolerance.h"

namespace acreplay::viewer::inline playback {
namespace {

using CyclesByObject = std::map<std::pair<ObjectId, Tick>, std::vector<LoggedCall>>;

// Which cycles are found depends on which calls are there to read. A client's own cycles need no reading.
Trace traced_like(const Trace& core, const Trace& trace) {
  const FunctionSet traced = trace.traced().functions;
  if ((traced & trace.occurring() & table_level_functions()).empty()) return core;
  const FieldSet fields = trace.fields_shown();
  Trace alike = core;
  alike.clear_calls();
  alike.declared = trace.declared;
  for (std::size_t index = 0; index < core.size(); ++index) {
    if (!traced.has(core.function(index))) continue;
    LoggedCall call = core[index];
    if (trace.occurring().has(call.function)) call.present &= fields.of(call.function);
    alike.push_back(call);
  }
  return alike;
}

CyclesByObject cycles_within(const Trace& cycles, TickRange covered) {
  CyclesByObject found;
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    const LoggedCall call = cycles[i];
    if (call.object && call.tick && covered.contains(*call.tick) && call.field("motion"))
      found[{*call.object, *call.tick}].push_back(call);
  }
  return found;
}

std::map<ObjectId, std::vector<Tick>> ticks_that_differ(const CyclesByObject& one,
                                                        const CyclesByObject& other) {
  const auto is_same = [](const LoggedCall& a, const LoggedCall& b) {
    return a.function == b.function && differing_fields(a, b) == 0;
  };
  std::map<ObjectId, std::vector<Tick>> differing;
  for (const auto& [key, calls] : one) {
    if (!other.contains(key) || !std::ranges::equal(calls, other.at(key), is_same))
      differing[key.first].push_back(key.second);
  }
  for (const auto& [key, calls] : other) {
    if (!one.contains(key)) differing[key.first].push_back(key.second);
  }
  for (auto& [object, ticks] : differing) std::ranges::sort(ticks);
  return differing;
}

std::multimap<Tick, Input> inputs_of(const CyclesByObject& cycles,
                                     const std::map<ObjectId, std::vector<Tick>>& wanted) {
  std::multimap<Tick, Input> inputs;
  for (const auto& [key, calls] : cycles) {
    if (!wanted.contains(key.first)) continue;
    for (const LoggedCall& call : calls) {
      const Motion motion{call.field("motion")->bits}, style{call.field("style").value_or(FieldValue()).bits};
      const float speed = call.field("speed").value_or(FieldValue::of(1.0F)).as_float();
      const bool is_cycle = call.function == Function::AnimationSequencer_SetCycle;
      inputs.emplace(key.second, Input{key.first, is_cycle ? Verb(verb::SetCycle{style, motion, speed})
                                                           : Verb(verb::PlayAction{motion, speed})});
    }
  }
  return inputs;
}

// The replay's ticks and the wanted objects, with the cycles in place of all other inputs.
std::vector<Input> driven_by_cycles(const std::vector<Input>& original, const CyclesByObject& all,
                                    const std::map<ObjectId, std::vector<Tick>>& wanted) {
  std::multimap<Tick, Input> cycles = inputs_of(all, wanted);
  std::vector<Input> driven, entrances;
  Tick now = 0;
  const auto finish_tick = [&] {
    for (; !cycles.empty() && cycles.begin()->first <= now; cycles.erase(cycles.begin())) {
      driven.push_back(std::move(cycles.begin()->second));
    }
    // Entering the world drops the links that led to an object's first state, so it comes last.
    driven.insert(driven.end(), entrances.begin(), entrances.end());
    entrances.clear();
  };
  for (const Input& input : original) {
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) {
      for (const Tick end = now + tick->count; now < end;) {
        finish_tick();
        const Tick stop = cycles.empty() ? end : std::min(end, cycles.begin()->first);
        driven.push_back({.verb = verb::Tick{stop - std::exchange(now, stop), tick->dt}});
      }
    } else if (!wanted.contains(input.object)) {
      continue;
    } else if (const auto* spawn = std::get_if<verb::Spawn>(&input.verb)) {
      verb::Spawn awake = *spawn;
      awake.sleeps = false;
      driven.push_back({input.object, awake});
    } else if (std::holds_alternative<verb::EnterWorld>(input.verb)) {
      entrances.push_back(input);
    } else if (std::holds_alternative<verb::Despawn>(input.verb)) {
      driven.push_back(input);
    }
  }
  finish_tick();
  return driven;
}

bool look_alike(const ObjectState& a, const ObjectState& b) {
  return a.style == b.style && a.substate == b.substate && floats_match(a.speed, b.speed) &&
         a.playing.is_same_animation(b.playing) &&
         floats_match(static_cast<float>(a.playing.frame), static_cast<float>(b.playing.frame)) &&
         std::ranges::equal(a.modifiers, b.modifiers, {}, &MotionAtSpeed::motion, &MotionAtSpeed::motion);
}

}  // namespace

TracedCycles::TracedCycles(const Trace& trace, const Trace& core, TickRange covered, SeekableReplay& replay) {
  const CycleSides sides = reduce_to_cycles(trace, traced_like(core, trace));
  are_shown_ = trace.has_ticks() && !sides.expected.trace.traced().functions.empty();
  if (!are_shown_) return;
  const CyclesByObject own = cycles_within(sides.expected.trace, covered),
                       of_core = cycles_within(sides.actual.trace, covered);
  differing_ = ticks_that_differ(own, of_core);
  if (differing_.empty()) return;
  const Scene& scene = replay.at(0).scene();
  const World empty(*scene.library, scene.numbering);
  own_.emplace(empty, driven_by_cycles(replay.inputs(), own, differing_));
  of_core_.emplace(empty, driven_by_cycles(replay.inputs(), of_core, differing_));
}

std::optional<ObjectState> TracedCycles::own_pose(ObjectId object, TickRange ticks) {
  const std::vector<Tick>* differing = find_in(differing_, object);
  if (differing == nullptr) return std::nullopt;
  const auto first = std::ranges::lower_bound(*differing, ticks.first);
  if (first == differing->end() || *first > ticks.last) return std::nullopt;
  const Object *own = own_->at(ticks.last).find(object), *of_core = of_core_->at(ticks.last).find(object);
  if (own == nullptr || of_core == nullptr) return std::nullopt;
  ObjectState pose = state_of(*own);
  return look_alike(pose, state_of(*of_core)) ? std::nullopt : std::optional(std::move(pose));
}

}  // namespace acreplay::viewer::inline playback
