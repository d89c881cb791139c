#include <filesystem>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/output_file.h"
#include "harness/fuzz/transition_fuzzer.h"
#include "harness/port/port_engine.h"
#include "harness/sources/transition_scenario.h"
#include "reports/check/fuzz_report.h"

namespace acreplay::cli {
namespace {

struct FuzzCommandOptions {
  std::string folder;
  fuzzing::FuzzOptions fuzz;
  checks::Settings settings;
  bool json = false;
};

// An earlier finding, which the user may have edited since, is never replaced by another text.
std::string save_cause(const fuzzing::FuzzCause& cause, const std::filesystem::path& folder) {
  const std::string text = cause.example.text();
  for (int copy = 1;; ++copy) {
    std::string path = (folder / (cause.slug() + (copy == 1 ? "" : "-" + std::to_string(copy)) +
                                  std::string(cause.example.file_ending())))
                           .string();
    if (std::filesystem::exists(path) && InputFile(path).head(text.size() + 1) != text) continue;
    write_file(path, text);
    return path;
  }
}

ExitCode fuzz_port(const FuzzCommandOptions& options) {
  const auto port = port::make_engine(checks::engine_options_of(options.settings));
  const GameData data = checks::data_of(options.settings, warn);
  fuzzing::PortTrial trial(*port, data, checks::compare_options_of(options.settings));
  std::error_code error;
  std::filesystem::create_directories(options.folder, error);
  if (error)
    throw InputError(options.folder, "cannot make this folder: " + error.message(), "give -o another");

  ProgressBar bar("fuzzing");
  check_report::FuzzReport report{.seed = options.fuzz.seed,
                                  .options = checks::as_arguments(options.settings)};
  const fuzzing::FuzzOptions how{options.fuzz.seed, options.fuzz.count, bar.hook()};
  const auto save = [&](const fuzzing::FuzzCause& cause) {
    report.paths.push_back(save_cause(cause, options.folder));
  };
  const auto fuzz_transitions = [&] {
    const GameData on_land = sources::on_some_land(data);
    transitions::Testbed testbed(on_land, sources::obstacles_of(options.settings.objects, *on_land.land()));
    return fuzzing::fuzz_transitions(testbed, *port, how, save);
  };
  report.result = data.land() ? fuzz_transitions() : fuzzing::fuzz(trial, how, save);
  // A port may have collision and nothing else.
  if (std::ranges::count(report.result.verbs_left_out, "spawn") > 0) {
    if (fuzzing::FuzzResult instead = fuzz_transitions(); instead.verdict() != Verdict::Inconclusive)
      report.result = std::move(instead);
  }
  const checks::Settings& given = options.settings;
  warn_unused(!report.result.is_of_transitions && given.objects, "objects", "with --land");
  for (const checks::SettingRow& row : checks::setting_rows())
    warn_unused(report.result.is_of_transitions && checks::kFilterSettings.has(row.id) &&
                    !row.values_in(given).empty(),
                row.name, "with scenarios");
  bar.wipe();
  print(options.json ? report.json() : report.text(output_style()));
  return exit_code(report.result.verdict());
}

}  // namespace

void define_fuzz(Command& command) {
  const auto options = std::make_shared<FuzzCommandOptions>();
  command.describe("Look for differences between a port and the core with random scenarios or transitions",
                   "acreplay fuzz --port ./my-port -o findings\n"
                   "acreplay fuzz --port ./my-port -o findings --level behaviour --seed 7 --count 10000\n"
                   "acreplay fuzz --port ./my-port -o findings --land builtin");
  command.option("-o,--output", options->folder, "Save one shrunk scenario for each cause here")
      .value_name("DIR")
      .required();
  command.option("--seed", options->fuzz.seed, "The same seed gives the same scenarios (default 1)")
      .value_name("N");
  command
      .option("--count", options->fuzz.count,
              "How many scenarios; or with --land, walks of a dozen transitions (default 500)")
      .value_name("N")
      .between(1, 1e9);
  add_settings(
      command, options->settings,
      checks::kPortSettings | checks::kFilterSettings |
          checks::SettingSet{checks::Setting::Data, checks::Setting::Land, checks::Setting::Objects});
  command.find("--port").required();
  command.flag("--json", options->json, "Print one JSON object");
  command.on_run([options] { return fuzz_port(*options); });
}

}  // namespace acreplay::cli
