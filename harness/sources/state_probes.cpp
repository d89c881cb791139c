#include "harness/sources/state_probes.h"

#include <algorithm>

#include "decoders/scenario/expectation.h"

namespace acreplay {

bool is_probe(const Input& input) {
  return std::holds_alternative<verb::Probe>(input.verb) ||
         std::holds_alternative<verb::ProbeInterp>(input.verb);
}

void StateProbes::begin(const ScenarioHeader& header) {
  numbering_ = header.numbering;
  next_.begin(header);
}

void StateProbes::step(const Step& step) {
  if (const auto* input = std::get_if<Input>(&step.statement)) {
    is_probe(*input) ? fresh_probes_.push_back(*input) : fresh_probes_.clear();
  } else if (const auto* directive = std::get_if<Directive>(&step.statement)) {
    probe_for(*directive, step.line);
  }
  next_.step(step);
}

void StateProbes::probe_for(const Directive& directive, std::uint32_t line) {
  const Expectation expectation = read_expectation(directive, numbering_);
  if (!expectation.is_about_state()) return;
  const Input probe{*expectation.object,
                    expectation.function == Function::State ? Verb(verb::Probe{}) : verb::ProbeInterp{}};
  const auto serves = [&](const Input& made) {
    return made.object == probe.object && made.verb.index() == probe.verb.index();
  };
  if (std::ranges::none_of(fresh_probes_, serves)) step({probe, line});
}

}  // namespace acreplay
