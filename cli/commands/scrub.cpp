#include "harness/tools/scrub/scrub.h"

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/wire/selection.h"
#include "reports/inspect/scrub_report.h"

namespace acreplay::cli {
namespace {

struct ScrubOptions {
  std::string input, output;
  checks::Settings settings;
  bool json = false;
};

ExitCode scrub(const ScrubOptions& options) {
  const InputFile file(options.input);
  require_kind(file, InputKind::Capture);
  refuse_to_overwrite(file, options.output);
  ProgressBar bar(file.name());
  wire::ReadOptions reading{.warn = bar.warner(), .progress = bar.hook()};
  Capture capture;
  if (options.settings.client) {
    wire::for_each_selected(file, options.settings.client, reading,
                            [&](const Capture& found, const wire::ReadOptions& narrowed) {
                              capture = found;
                              reading.selection = narrowed.selection;
                            });
  } else {
    capture = only_capture(file, reading.warn);
  }
  if (file.is_folder()) refuse_to_overwrite(InputFile(capture.file), options.output);
  OutputFile output(options.output);
  const scrubbing::ScrubReport report =
      scrubbing::scrub_capture(capture, reading, [&](std::string_view bytes) { output.write(bytes); });
  output.commit();
  bar.wipe();
  const bool piped = options.output == "-";
  const std::string text = options.json
                               ? inspect_report::scrub_report_json(report)
                               : inspect_report::render_scrub_report(
                                     report, piped ? "standard output" : options.output, output_style());
  piped ? print_error_text(text) : print(text);
  return ExitCode::Ok;
}

}  // namespace

void define_scrub(Command& command) {
  const auto options = std::make_shared<ScrubOptions>();
  command.describe("Write a copy of a capture that is safe to attach to a public bug",
                   "acreplay scrub play.pcap -o public.pcap");
  command.option("CAPTURE", options->input, "A capture, which is left as it is").required();
  command.option("-o,--output", options->output, "The pcap to write").value_name("FILE").required();
  add_settings(command, options->settings, {checks::Setting::Client});
  command.flag("--json", options->json, "Report as one JSON object");
  command.on_run([options] { return scrub(*options); });
}

}  // namespace acreplay::cli
