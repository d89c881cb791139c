#include <fstream>
#include <iostream>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/entry_option.h"
#include "cli/options/settings_option.h"
#include "harness/port/file_engines.h"
#include "harness/tools/port_server.h"

namespace acreplay::cli {
namespace {

struct PortCommandOptions {
  std::optional<std::string> scenario;
  EntryOption entry;
  checks::Settings settings;
};

ExitCode act_as_port(const PortCommandOptions& options) {
  // The variables do not count here: the caller's `begin` line says which data it means.
  auto data = options.settings.data ? std::optional{checks::data_of(options.settings, warn)} : std::nullopt;
  OutputFile out("-");
  std::ios::sync_with_stdio(false);  // Or std::cin reads a character at a time.
  if (options.scenario) {
    const InputFile file(*options.scenario);
    if (const auto own = port::exported_data_of(file); own && !data) data = GameData::load(*own, warn);
    std::ifstream in(file.path(), std::ios::binary);
    tools::serve_as_port(in, out, options.entry.entry(), data, warn, file.name());
  } else {
    tools::serve_as_port(std::cin, out, options.entry.entry(), data, warn);
  }
  return ExitCode::Ok;
}

}  // namespace

void define_port(Command& command) {
  const auto options = std::make_shared<PortCommandOptions>();
  command.describe(
      "Act as a port, so that one build can be run against another",
      "acreplay run --port 'old/acreplay port'\nacreplay fuzz --port 'old/acreplay port' -o findings");
  command.option("SCENARIO", options->scenario, "Answer this one file, not standard input");
  options->entry.add_to(command, "The entry to act with");
  add_settings(command, options->settings, {checks::Setting::Data});
  command.on_run([options] { return act_as_port(*options); });
}

}  // namespace acreplay::cli
