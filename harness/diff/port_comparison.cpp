#include "harness/diff/port_comparison.h"

namespace acreplay::inline diff {

std::optional<Comparison> compare_answers(const Replay& port, CompareOptions options) {
  if (!port.answers || port.failure || options.level == Level::Cycles) return std::nullopt;
  options.level = Level::Calls;
  return compare(port.answers->expected, port.answers->actual, options);
}

std::vector<Note> notes_on_answers(const Replay& port) {
  std::vector<Note> notes;
  if (!port.answers || port.failure) return notes;
  for (const auto& [function, count] : port.answers->not_printed)
    notes.push_back({Note::Kind::Skipped,
                     std::string(info(function).name) + ", which the port does not declare", count,
                     "answer"});
  return notes;
}

bool diverges_sooner(const Comparison& one, const Comparison& other) {
  return one.first && (!other.first || one.first->subject().tick < other.first->subject().tick);
}

PortComparison compare_port_with_core(const Trace& core, const Replay& port, CompareOptions options) {
  options.first_only = true;
  PortComparison calls{compare(core, port, options), &core, &port.trace};
  std::optional<Comparison> answers = compare_answers(port, options);
  if (!answers) return calls;
  answers->compared = calls.comparison.compared += answers->compared;
  if (!diverges_sooner(*answers, calls.comparison)) return calls;
  return {std::move(*answers), &port.answers->expected, &port.answers->actual, true};
}

}  // namespace acreplay::inline diff
