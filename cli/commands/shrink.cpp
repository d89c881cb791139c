#include "harness/fuzz/shrink.h"

#include <fmt/format.h>

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "harness/sources/state_probes.h"
#include "reports/check/fuzz_report.h"

namespace acreplay::cli {
namespace {

struct ShrinkOptions {
  std::string input;
  std::string output = "-";
  checks::Settings settings;
  bool json = false;
};

// Says why there is nothing to shrink, if there is not.
std::optional<fuzzing::PortFinding> find_difference(const Scenario& scenario, fuzzing::PortTrial& trial) {
  const fuzzing::TrialResult tried = trial.run(scenario);
  const char* reason = tried.compared > 0 ? "the port agrees with the core"
                                          : "the port supports too little of it for anything to be compared";
  if (tried.finding) {
    const fuzzing::Firmness firmness = trial.firmness_of(scenario, *tried.finding);
    if (firmness == fuzzing::Firmness::Firm) return tried.finding;
    reason = firmness == fuzzing::Firmness::Rounding
                 ? "the difference goes away when numbers are nudged by a few ulps, so it is only rounding"
                 : "the port differed once, and not alike when it was run again; does it keep state, or lose "
                   "output?";
  }
  note(fmt::format("{}: nothing to shrink: {}", scenario.source.name, reason));
  return std::nullopt;
}

ExitCode shrink_input(const ShrinkOptions& options) {
  const InputFile input(options.input);
  refuse_to_overwrite(input, options.output);
  const GameData data = checks::data_to_replay(input, options.settings, warn);
  const CompareOptions how = checks::compare_options_of(options.settings);
  Scenario scenario = sources::load_scenario(input, {data, options.settings.client, warn});
  if (how.level == Level::Behaviour)
    scenario = sources::with_probes_for_behaviour(scenario).value_or(scenario);
  warn_unused(options.json && options.output == "-", "json",
              "with -o FILE, since the scenario takes the standard output");
  OutputFile output(options.output);
  const auto port = port::make_engine(checks::engine_options_of(options.settings));
  fuzzing::PortTrial trial(*port, data, how);
  const std::optional<fuzzing::PortFinding> finding = find_difference(scenario, trial);
  if (!finding) return ExitCode::Inconclusive;

  const fuzzing::Shrunk shrunk = fuzzing::shrink(scenario, *finding, trial);
  output.write(shrunk.text());
  output.commit();
  if (options.output == "-") return ExitCode::Ok;
  checks::Settings less_client = options.settings;
  less_client.client.reset();
  print(options.json ? check_report::shrunk_json(shrunk, options.output)
                     : fmt::format("Shrunk {} to {} in {}\n\n{}", printable(input.name()),
                                   counted(shrunk.scenario.steps.size(), "line"), printable(options.output),
                                   check_report::shrunk_rows(shrunk, options.output,
                                                             checks::as_arguments(less_client))));
  return ExitCode::Ok;
}

}  // namespace

void define_shrink(Command& command) {
  const auto options = std::make_shared<ShrinkOptions>();
  command.describe("Make a scenario minimal while a port still differs in the same way",
                   "acreplay shrink long.scn --port ./my-port -o short.scn");
  command.option("SCENARIO", options->input, "A scenario, capture or log").required();
  command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  add_settings(command, options->settings,
               checks::kPortSettings | checks::kFilterSettings | checks::kSourceSettings);
  command.find("--port").required();
  command.flag("--json", options->json, "Print one JSON object");
  command.on_run([options] { return shrink_input(*options); });
}

}  // namespace acreplay::cli
