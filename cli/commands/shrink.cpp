#include "harness/fuzz/shrink.h"

#include <fmt/core.h>

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/trial_options.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "reports/check/fuzz_report.h"

namespace acreplay::cli {
namespace {

struct ShrinkOptions {
  std::string input;
  std::string output = "-";
  std::optional<std::string> client;
  TrialOptions trial;
};

// Says why there is nothing to shrink, if there is not.
std::optional<PortFinding> find_difference(const Scenario& scenario, PortTrial& trial) {
  const TrialResult tried = trial.run(scenario);
  if (tried.finding && trial.survives_nudging(scenario, *tried.finding)) return tried.finding;
  const char* reason =
      tried.finding ? "the difference goes away when numbers are nudged by a few ulps, so it is only rounding"
      : tried.compared ? "the port agrees with the core"
                       : "the port supports too little of it for anything to be compared";
  note(fmt::format("{}: nothing to shrink: {}", scenario.source.name, reason));
  return std::nullopt;
}

ExitCode shrink_input(const ShrinkOptions& options) {
  const InputFile input(options.input);
  refuse_to_overwrite(input, options.output);
  const GameData data = options.trial.data.load();
  const Scenario scenario = load_scenario(input, {data, options.client, warn});
  OutputFile output(options.output);
  const auto port = make_engine(options.trial.engine);
  PortTrial trial(*port, data, options.trial.compare.load());
  const std::optional<PortFinding> finding = find_difference(scenario, trial);
  if (!finding) return ExitCode::Inconclusive;

  const Shrunk shrunk = shrink(scenario, *finding, trial);
  output.write(shrunk.text());
  output.commit();
  if (options.output == "-") return ExitCode::Ok;
  print(options.trial.json
            ? shrunk_json(shrunk, options.output)
            : fmt::format("Shrunk {} to {} in {}\n\n{}", printable(input.name()),
                          counted(shrunk.scenario.steps.size(), "line"), printable(options.output),
                          shrunk_rows(shrunk, options.output, options.trial.as_arguments())));
  return ExitCode::Ok;
}

}  // namespace

void define_shrink(Command& command) {
  const auto options = std::make_shared<ShrinkOptions>();
  command.describe("Make a scenario minimal while a port still differs in the same way",
                   "acreplay shrink long.scn --port ./my-port -o short.scn");
  command.option("SCENARIO", options->input, "A scenario, capture or log").required();
  command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  command.option("--client", options->client, "Which client of a capture that has several")
      .value_name("WHICH");
  options->trial.add_to(command);
  command.on_run([options] { return shrink_input(*options); });
}

}  // namespace acreplay::cli
