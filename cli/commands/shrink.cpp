#include "harness/fuzz/shrink.h"

#include <fmt/format.h>

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "harness/fuzz/transition_fuzzer.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "harness/sources/state_probes.h"
#include "harness/sources/transition_scenario.h"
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

std::optional<fuzzing::Shrunk> shrink_scenario(const InputFile& input, const checks::Settings& settings,
                                               const GameData& data, Engine& port) {
  const CompareOptions how = checks::compare_options_of(settings);
  Scenario scenario = sources::load_scenario(input, {data, settings.client, warn, {}, settings.objects});
  if (how.level == Level::Behaviour)
    scenario = sources::with_probes_for_behaviour(scenario).value_or(scenario);
  fuzzing::PortTrial trial(port, data, how);
  const std::optional<fuzzing::PortFinding> finding = find_difference(scenario, trial);
  return finding ? std::optional(fuzzing::shrink(scenario, *finding, trial)) : std::nullopt;
}

std::optional<fuzzing::Shrunk> shrink_table(const InputFile& input, const checks::Settings& settings,
                                            const GameData& data, Engine& port) {
  LineReader lines(input);
  transitions::Testbed testbed(data, sources::obstacles_of(settings.objects, *data.land()));
  std::string why_not;
  std::optional<fuzzing::Shrunk> shrunk =
      fuzzing::shrink_transitions(tables::read_transition_table(lines), testbed, port, why_not);
  if (!shrunk) note(fmt::format("{}: nothing to shrink: {}", input.name(), why_not));
  return shrunk;
}

ExitCode shrink_input(const ShrinkOptions& options) {
  const InputFile input(options.input);
  refuse_to_overwrite(input, options.output);
  const GameData data = checks::data_to_replay(input, options.settings, warn);
  warn_unused(options.json && options.output == "-", "json",
              "with -o FILE, since the scenario takes the standard output");
  OutputFile output(options.output);
  const auto port = port::make_engine(checks::engine_options_of(options.settings));
  const std::optional<fuzzing::Shrunk> found =
      kind_of(input) == InputKind::Transitions
          ? shrink_table(input, options.settings, sources::on_some_land(data), *port)
          : shrink_scenario(input, options.settings, data, *port);
  if (!found) return ExitCode::Inconclusive;

  const fuzzing::Shrunk& shrunk = *found;
  output.write(shrunk.text());
  output.commit();
  if (options.output == "-") return ExitCode::Ok;
  checks::Settings less_client = options.settings;
  less_client.client.reset();
  print(options.json
            ? check_report::shrunk_json(shrunk, options.output)
            : fmt::format(
                  "Shrunk {} to {} in {}\n\n{}", printable(input.name()),
                  shrunk.transition ? "1 row" : counted(shrunk.scenario.steps.size(), "line"),
                  printable(options.output),
                  check_report::shrunk_rows(shrunk, options.output, checks::as_arguments(less_client))));
  return ExitCode::Ok;
}

}  // namespace

void define_shrink(Command& command) {
  const auto options = std::make_shared<ShrinkOptions>();
  command.describe("Make a scenario minimal while a port still differs in the same way",
                   "acreplay shrink long.scn --port ./my-port -o short.scn");
  command.option("SCENARIO", options->input, "A scenario, capture, log or table of transitions").required();
  command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  add_settings(command, options->settings,
               checks::kPortSettings | checks::kFilterSettings | checks::kSourceSettings);
  command.find("--port").required();
  command.flag("--json", options->json, "Print one JSON object");
  command.on_run([options] { return shrink_input(*options); });
}

}  // namespace acreplay::cli
