#include <filesystem>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "harness/tools/capture_cases.h"

namespace acreplay::cli {
namespace {

struct CasesOptions {
  std::string capture, folder;
  checks::Settings settings;
};

ExitCode write_cases(const CasesOptions& options) {
  const InputFile file(options.capture);
  require_kind(file, InputKind::Capture);
  ProgressBar bar(file.name());
  const tools::CaptureCases made = tools::cases_from(
      wire::choose_visit(file, options.settings.client, {.warn = bar.warner(), .progress = bar.hook()}),
      bar.warner());
  bar.wipe();
  for (const std::string& warning : made.warnings) warn(file.name() + ": " + warning);
  if (made.cases.empty()) {
    warn(file.name() + ": it holds nothing to make a case of; 'acreplay check' says what is missing");
    return ExitCode::Inconclusive;
  }
  std::error_code error;
  std::filesystem::create_directories(options.folder, error);
  if (error) throw InputError(options.folder, error.message(), "name a folder that can be made");
  for (const tools::CaptureCase& each : made.cases)
    write_file((std::filesystem::path(options.folder) / (each.name + ".scn")).string(), each.text);
  print("wrote " + counted(made.cases.size(), "case") + " to " + printable(options.folder) + '\n');
  return ExitCode::Ok;
}

}  // namespace

void define_cases(Command& command) {
  const auto options = std::make_shared<CasesOptions>();
  command.describe("Write short cases for a suite, whose expected numbers are those of a capture",
                   "acreplay cases play.pcap -o conformance/traces/from-play");
  command.option("CAPTURE", options->capture, "A capture. No name, guid or chat of it gets into a case")
      .required();
  command.option("-o,--output", options->folder, "The folder to write; cases of the same names are replaced")
      .value_name("DIR")
      .required();
  add_settings(command, options->settings, {checks::Setting::Client});
  command.on_run([options] { return write_cases(*options); });
}

}  // namespace acreplay::cli
