#include "harness/checks/explanation.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/scenario/verbs.h"
#include "harness/checks/object_words.h"
#include "harness/engine/engine.h"
#include "harness/engine/replayer.h"

namespace acreplay::checks {
namespace {

// The core's call that is the same one of its function, object and tick; or else the first after that tick.
std::size_t counterpart_in(const Trace& core, const Trace& trace, std::size_t index) {
  const Trace::Entry& wanted = trace.entries()[index];
  const auto is_alike = [&](const Trace& owner, std::size_t at) {
    const Trace::Entry& entry = owner.entries()[at];
    return owner.function(at) == trace.function(index) && (!trace.has_ticks() || entry.tick == wanted.tick) &&
           (!trace.has_objects() || entry.object == wanted.object);
  };
  std::size_t earlier = 0;
  for (std::size_t at = 0; at < index; ++at) earlier += is_alike(trace, at) ? 1U : 0U;
  for (std::size_t at = 0; at < core.size(); ++at) {
    if (is_alike(core, at) && earlier-- == 0) return at;
    if (trace.has_ticks() && core.entries()[at].tick > wanted.tick) return at;
  }
  return core.size();
}

// The divergence's place in the core's own trace, which may be its end.
std::size_t place_in(const Trace& core, const Divergence& first, const Trace& expected,
                     const Replay& actual) {
  if (!actual.calls_before.empty()) {
    const bool is_before_next = first.kind == Divergence::Kind::Missing && first.last_agreed;
    return is_before_next ? first.last_agreed->index + 1 : first.actual ? first.actual->index : core.size();
  }
  if (first.expected && expected.has_ticks()) return counterpart_in(core, expected, first.expected->index);
  return first.actual && !expected.has_ticks() ? counterpart_in(core, actual.trace, first.actual->index)
                                               : core.size();
}

const verb::Tick* tick_of(const Step& step) {
  const auto* input = std::get_if<Input>(&step.statement);
  return input == nullptr ? nullptr : std::get_if<verb::Tick>(&input->verb);
}

// The step that was running at `tick`: `latest`, unless that began later.
std::size_t step_at_tick(const Scenario& scenario, std::size_t latest, std::uint32_t tick) {
  std::uint64_t ticks = 0;
  for (std::size_t index = 0; index < latest; ++index) {
    if (const verb::Tick* step = tick_of(scenario.steps[index])) ticks += step->count;
    if (ticks > tick) return index;
  }
  return latest;
}

std::optional<std::size_t> last_verb_before(const Scenario& scenario, std::size_t end, ObjectId object) {
  while (end-- > 0) {
    const auto* input = std::get_if<Input>(&scenario.steps[end].statement);
    if (input != nullptr && input->object == object && !is_probe(input->verb)) return end;
  }
  return std::nullopt;
}

// The steps to show, of which the last was running.
std::vector<std::size_t> steps_behind(const Divergence& first, std::size_t place, ObjectId object,
                                      const Replay& core, bool core_lacks_call, const Scenario& scenario) {
  const std::size_t last = scenario.steps.size() - 1;
  std::size_t running = place < core.trace.size() ? core.step_of_call(place).value_or(0) : last;
  while (running > 0 && !std::holds_alternative<Input>(scenario.steps[running].statement)) --running;
  if (first.subject().tick) running = step_at_tick(scenario, running, *first.subject().tick);
  const bool is_passive =
      tick_of(scenario.steps[running]) != nullptr || first.subject().function == Function::State ||
      first.subject().function == Function::Interp || first.subject().function == Function::BodyState;
  std::optional<std::size_t> earlier;
  if (core_lacks_call && place > 0) earlier = core.step_of_call(place - 1);
  if (is_passive) earlier = last_verb_before(scenario, running, object);
  if (earlier && *earlier < running) return {*earlier, running};
  return {running};
}

bool leads_to_table(Function function) {
  constexpr FunctionSet kOnTheWay{Function::CMotionInterp_DoMotion,
                                  Function::CMotionInterp_DoInterpretedMotion,
                                  Function::CPhysicsObj_DoInterpretedMotion,
                                  Function::CPartArray_DoInterpretedMotion,
                                  Function::MotionTableManager_PerformMovement,
                                  Function::CMotionTable_DoObjectMotion};
  return kOnTheWay.has(function);
}

// The GetObjectSequence that the call at `place` leads to or comes from.
std::optional<std::size_t> table_call_near(const Trace& core, std::size_t place) {
  if (place >= core.size()) return std::nullopt;
  const bool forwards = leads_to_table(core.function(place));
  for (std::size_t at = place; at < core.size(); forwards ? ++at : --at) {
    const Function function = core.function(at);
    if (function == Function::CMotionTable_GetObjectSequence) return at;
    const bool follows_table = info(function).name.starts_with("CSequence::") ||
                               info(function).name.ends_with("add_to_queue") ||
                               function == Function::MotionTableManager_truncate_animation_list;
    if (forwards ? !leads_to_table(function) : !follows_table) break;
  }
  return std::nullopt;
}

// Copies an object as it is on entry to each of two calls.
class Snapshots final : public TraceSink {
 public:
  Snapshots(ObjectId object, std::array<std::size_t, 2> places) : object_(object), places_(places) {}

  std::array<std::optional<Object>, 2> take(const Scenario& scenario, const GameData& data) {
    Replayer replayer(data, scenario.source, this);
    replayer.begin(scenario.header);
    world_ = &replayer.world();
    for (const Step& step : scenario.steps) {
      if (calls_ <= std::ranges::max(places_)) replayer.step(step);
    }
    copy_if_due();
    return objects_;
  }

  void on_call(const Call& /*call*/) override {
    copy_if_due();
    ++calls_;
  }

 private:
  void copy_if_due() {
    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (const Object* found = calls_ == places_[i] ? world_->find(object_) : nullptr) objects_[i] = *found;
    }
  }

  ObjectId object_;
  std::array<std::size_t, 2> places_;
  const World* world_ = nullptr;
  std::size_t calls_ = 0;
  std::array<std::optional<Object>, 2> objects_;
};

}  // namespace

Explanation explain(const Comparison& comparison) {
  if (!comparison.first) return {};
  if (comparison.first->kind == Divergence::Kind::Gap)
    return {.hint =
                "a gap in the log's counter says how many calls were made; if the inputs there were guessed, "
                "this may be a false alarm"};
  return {.hint = comparison.first->actual
                      ? ""
                      : "the actual side stops here: did it end early, or not flush its output?"};
}

Explanation explain(const Comparison& comparison, const Trace& expected, const Replay& actual,
                    const Scenario& scenario, const GameData& data) {
  Explanation result = explain(comparison);
  result.numbering = scenario.header.numbering;
  if (!comparison.first || scenario.steps.empty()) return result;
  const Divergence& first = *comparison.first;
  const bool is_core = !actual.calls_before.empty();
  const Replay rerun = is_core ? Replay() : run_on_core(scenario, data);
  const Replay& core = is_core ? actual : rerun;
  if (core.trace.empty()) return result;
  const std::size_t place = place_in(core.trace, first, expected, actual);
  const ObjectId object = first.subject().object.value_or(
      ObjectId{core.trace.entries()[std::min(place, core.trace.size() - 1)].object});
  const bool core_lacks_call = first.kind == (is_core ? Divergence::Kind::Missing : Divergence::Kind::Extra);
  for (const std::size_t index : steps_behind(first, place, object, core, core_lacks_call, scenario)) {
    const Step& step = scenario.steps[index];
    if (const auto* input = std::get_if<Input>(&step.statement)) {
      result.inputs.push_back({printable(scenario.source.place_of(step.line)),
                               printable(input_text(*input, result.numbering)), step.line});
    }
  }
  const std::optional<std::size_t> table_call =
      table_call_near(core.trace, core_lacks_call && place > 0 ? place - 1 : place);
  const auto [at_place, at_table] =
      Snapshots(object, {place, table_call.value_or(place)}).take(scenario, data);
  if (!at_place) return result;
  result.state = state_in_words(*at_place, result.numbering);
  result.queue = queue_in_words(*at_place, result.numbering);
  if (table_call && at_table)
    result.table_entry = table_use_in_words(*at_table, core.trace, *table_call, result.numbering);
  return result;
}

}  // namespace acreplay::checks
