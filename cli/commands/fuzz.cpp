#include <filesystem>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/output_file.h"
#include "harness/port/port_engine.h"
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
    std::string path =
        (folder / (cause.slug() + (copy == 1 ? "" : "-" + std::to_string(copy)) + ".scn")).string();
    if (std::filesystem::exists(path) && InputFile(path).head(text.size() + 1) != text) continue;
    write_file(path, text);
    return path;
  }
}

ExitCode fuzz_port(const FuzzCommandOptions& options) {
  const auto port = port::make_engine(checks::engine_options_of(options.settings));
  fuzzing::PortTrial trial(*port, checks::data_of(options.settings, warn),
                           checks::compare_options_of(options.settings));
  std::error_code error;
  std::filesystem::create_directories(options.folder, error);
  if (error)
    throw InputError(options.folder, "cannot make this folder: " + error.message(), "give -o another");

  ProgressBar bar("fuzzing");
  check_report::FuzzReport report{.seed = options.fuzz.seed,
                                  .options = checks::as_arguments(options.settings)};
  report.result = fuzzing::fuzz(
      trial, {options.fuzz.seed, options.fuzz.count, bar.hook()},
      [&](const fuzzing::FuzzCause& cause) { report.paths.push_back(save_cause(cause, options.folder)); });
  bar.wipe();
  print(options.json ? report.json() : report.text(output_style()));
  return exit_code(report.result.verdict());
}

}  // namespace

void define_fuzz(Command& command) {
  const auto options = std::make_shared<FuzzCommandOptions>();
  command.describe("Look for differences between a port and the core with random scenarios",
                   "acreplay fuzz --port ./my-port -o findings\n"
                   "acreplay fuzz --port ./my-port -o findings --level behaviour --seed 7 --count 10000");
  command.option("-o,--output", options->folder, "Save one shrunk scenario for each cause here")
      .value_name("DIR")
      .required();
  command.option("--seed", options->fuzz.seed, "The same seed gives the same scenarios (default 1)")
      .value_name("N");
  command.option("--count", options->fuzz.count, "How many scenarios (default 500)")
      .value_name("N")
      .between(1, 1e9);
  add_settings(command, options->settings,
               checks::kPortSettings | checks::kFilterSettings | checks::SettingSet{checks::Setting::Data});
  command.find("--port").required();
  command.flag("--json", options->json, "Print one JSON object");
  command.on_run([options] { return fuzz_port(*options); });
}

}  // namespace acreplay::cli
