#include "harness/diff/parting.h"

namespace acreplay::inline diff {

Parting first_parting(const Trace& core, const Replay& port, CompareOptions options) {
  options.first_only = true;
  Parting calls{compare(core, port, options), &core, &port.trace};
  if (!port.answers || options.level == Level::Cycles) return calls;
  const auto& [expected, actual, forgiven] = *port.answers;
  Parting answers{compare(expected, actual, options), &expected, &actual, true};
  answers.comparison.compared = calls.comparison.compared += answers.comparison.compared;
  const std::optional<Divergence>&in_calls = calls.comparison.first, &in_answers = answers.comparison.first;
  return in_answers && (!in_calls || in_answers->subject().tick < in_calls->subject().tick) ? answers : calls;
}

}  // namespace acreplay::inline diff
