#include "harness/checks/log/port_inputs.h"

#include "harness/engine/engine.h"
#include "harness/sources/log/log_scenario.h"

namespace acreplay {

PortInputs port_inputs_of(const Trace& log, const GameData& data, CompareOptions options) {
  PortInputs inputs;
  inputs.scenario.source.name = log.name;
  stream_log_scenario(log, inputs.scenario);
  inputs.notes.push_back(
      {Note::Kind::Assumed, "the inputs, as 'acreplay convert LOG --to scenario' shows them"});

  Replay core = run_on_core(inputs.scenario, data);
  options.stand_in_data = core.stand_in_data;
  options.first_only = true;
  if (compare(log, core.trace, options).matches()) return inputs;

  inputs.notes.push_back(
      {Note::Kind::LeftOut,
       "the log itself: the built-in core does not give it back from those inputs either, so the "
       "port is held to that core. Mend the scenario and give it with --input"});
  inputs.in_place_of_log = std::move(core.trace);
  return inputs;
}

}  // namespace acreplay
