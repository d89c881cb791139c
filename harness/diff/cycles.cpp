#include "harness/diff/cycles.h"

#include <cmath>
#include <utility>

#include "decoders/trace/call_text.h"

namespace acreplay::inline diff {
namespace {

constexpr Function kSetCycle = Function::AnimationSequencer_SetCycle;
constexpr Function kPlayAction = Function::AnimationSequencer_PlayAction;

// A port that prints only SetCycle may not say so, and so seems to have traced everything.
FunctionSet traced_for_cycles(const Trace& trace, const std::optional<FunctionSet>& option) {
  const FunctionSet occurring = trace.occurring();
  const bool is_client = (occurring & table_level_functions()).empty() &&
                         !(occurring & FunctionSet{kSetCycle, kPlayAction}).empty();
  if (is_client) return trace.traced().functions - table_level_functions();
  const FunctionSet traced = trace.traced(option).functions;
  // Nor does a program that never queues say whether it would have printed that.
  return trace.is_whole_run() && !trace.declared && !occurring.has(Function::MotionTableManager_add_to_queue)
             ? occurring
             : traced;
}

// What a side's calls say of speeds and styles.
CycleDetail detail_of(const Trace& trace, FunctionSet traced) {
  const bool is_client = (traced & table_level_functions()).empty();
  const FunctionSet starts = is_client ? FunctionSet{kSetCycle, kPlayAction} : table_level_functions();
  CycleDetail detail{.styles = !is_client,
                     .speeds = false,
                     .in_hundredths = is_client && !trace.is_whole_run(),
                     .hides_cell_less = is_client || shows_cell_less_objects(traced)};
  for (Trace::ShapeId id = 0; id < trace.shapes().size(); ++id) {
    const Trace::Shape& shape = trace.shapes()[id];
    const auto has = [&](std::optional<std::size_t> field) {
      return field && (shape.fields & field_bit(*field)) != 0;
    };
    if (!starts.has(shape.function)) continue;
    detail.styles = detail.styles || has(info(shape.function).find_field("style"));
    const std::optional<std::size_t> speed = info(shape.function).find_field("speed");
    if (!has(speed)) continue;
    detail.speeds = true;
    const float hundredths = FieldValue{trace.field_bits(id)[*speed]}.as_float() * 100;
    detail.in_hundredths = detail.in_hundredths && std::abs(hundredths - std::round(hundredths)) < 0.01F;
  }
  return detail;
}

Cycles reduce_side(const Trace& source, FunctionSet traced, CycleDetail detail) {
  Cycles cycles;
  CycleModel model(detail, source.is_whole_run(), [&](const LoggedCall& event, std::size_t cause) {
    cycles.trace.push_back(event);
    cycles.causes.push_back(static_cast<std::uint32_t>(cause));
  });
  RequestFinder finder(traced, [&](const SeenRequest& request) { model.add(request); });
  const std::vector<CounterBreak> breaks = source.counter_breaks();
  auto next_break = breaks.begin();
  for (std::size_t index = 0; index < source.size(); ++index) {
    if (next_break != breaks.end() && next_break->next_call == index) {
      finder.lose_calls();
      ++next_break;
    }
    const Function function = source.function(index);
    finder.reads(function) ? finder.add(source[index], index) : finder.skip(function);
  }
  finder.finish(source.is_whole_run());
  model.finish();

  Trace& trace = cycles.trace;
  trace.name = source.name;
  trace.origin = source.origin;
  trace.is_program_output = source.is_program_output || (source.is_whole_run() && trace.empty());
  const FunctionSet both{kSetCycle, kPlayAction};
  trace.declared = (traced & table_level_functions()).empty() ? (traced | trace.occurring()) & both : both;
  return cycles;
}

}  // namespace

CycleSides reduce_to_cycles(const Trace& expected, const Trace& actual,
                            const std::optional<FunctionSet>& traced) {
  const FunctionSet expected_traced = traced_for_cycles(expected, traced);
  const FunctionSet actual_traced = traced_for_cycles(actual, traced);
  const CycleDetail a = detail_of(expected, expected_traced);
  const CycleDetail b = detail_of(actual, actual_traced);
  const CycleDetail shared{a.styles && b.styles, a.speeds && b.speeds, a.in_hundredths || b.in_hundredths,
                           a.hides_cell_less && b.hides_cell_less};

  CycleSides sides{reduce_side(expected, expected_traced, shared),
                   reduce_side(actual, actual_traced, shared)};
  const auto lacks = [](bool expected_has_it) {
    return std::string(expected_has_it ? "the actual" : "the expected") + " side does not show";
  };
  if (!shared.styles) sides.left_out.push_back("styles, which " + lacks(a.styles));
  if (!shared.speeds) sides.left_out.push_back("speeds, which " + lacks(a.speeds));
  return sides;
}

Trace cycles_of(const Trace& trace) {
  const FunctionSet traced = traced_for_cycles(trace, std::nullopt);
  CycleDetail detail = detail_of(trace, traced);
  detail.in_hundredths = false;
  return reduce_side(trace, traced, detail).trace;
}

CycleWriter::CycleWriter(std::function<void(std::string_view)> write)
    : write_(std::move(write)),
      model_({}, true,
             [this](LoggedCall event, std::size_t /*cause*/) {
               event.counter = ++written_;
               write_(call_text(event) + '\n');
             }),
      finder_(FunctionSet::all(), [this](const SeenRequest& request) { model_.add(request); }) {
  write_("# traced: " + std::string(info(kSetCycle).name) + ' ' + std::string(info(kPlayAction).name) + '\n');
}

void CycleWriter::on_call(const Call& call) {
  finder_.reads(call.function) ? finder_.add(logged(call), 0) : finder_.skip(call.function);
}

void CycleWriter::flush() {
  finder_.finish(true);
  model_.finish();
}

}  // namespace acreplay::inline diff
