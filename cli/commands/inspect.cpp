
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/input_kind.h"
#include "decoders/trace/trace_reader.h"
#include "harness/sources/source.h"
#include "reports/inspect/capture_report.h"
#include "reports/inspect/file_summaries.h"

namespace acreplay::cli {
namespace {

struct InspectOptions {
  std::string input;
  checks::Settings settings;
  bool json = false;
};

void inspect_capture(const InputFile& file, const InspectOptions& options) {
  ProgressBar bar(file.name());
  const wire::Inspection inspection =
      wire::inspect_captures(file, options.settings.client, {.warn = bar.warner(), .progress = bar.hook()});
  bar.wipe();
  try {
    require_game_traffic(inspection.total);
  } catch (const InputError& error) {
    warn(error.what());  // That it holds nothing of the game is an answer too.
  }
  print(options.json ? inspect_report::capture_inspection_json(inspection)
                     : inspect_report::render_capture_inspection(inspection, output_style()));
}

void inspect_dat(const InputFile& file, const InspectOptions& options) {
  const auto show = [&](const auto& summary) {
    print(options.json ? inspect_report::dat_summary_json(summary)
                       : inspect_report::render_dat_summary(summary, output_style()));
  };
  dat_kind_of(file) == DatKind::Cell ? show(summarise_cell_dat(file)) : show(summarise_dat(file));
}

void inspect_table(const InputFile& file, const InspectOptions& options) {
  LineReader lines(file);
  const tables::TransitionTable table = tables::read_transition_table(lines);
  print(options.json ? inspect_report::table_summary_json(table) : inspect_report::table_summary_text(table));
}

void inspect_log(const InputFile& file, const InspectOptions& options) {
  const Trace trace = read_trace(file);
  print(options.json ? inspect_report::log_summary_json(trace) : inspect_report::log_summary_text(trace));
  finish_output();  // So that the remarks come last on a terminal.
  report_remarks(trace, warn);
}

void inspect_motion_json(const InputFile& file, const InspectOptions& options) {
  const GameData data = GameData::load(file.path(), warn);
  print(options.json ? inspect_report::motion_set_json(data.library())
                     : inspect_report::motion_set_text(file.name(), data.library()));
}

void inspect_scenario(const InputFile& file, const InspectOptions& options) {
  inspect_report::ScenarioSummary summary;
  sources::stream_scenario(file, {.warn = warn}, summary);
  print(options.json ? summary.json() : summary.text(file.name()));
}

ExitCode inspect(const InspectOptions& options) {
  const InputFile file(options.input);
  const InputKind kind = kind_of(file);
  warn_unused(options.settings.client && kind != InputKind::Capture, "client", "with a capture");
  switch (kind) {
    case InputKind::Capture: inspect_capture(file, options); break;
    case InputKind::Dat: inspect_dat(file, options); break;
    case InputKind::Log: inspect_log(file, options); break;
    case InputKind::MotionJson: inspect_motion_json(file, options); break;
    case InputKind::Scenario: inspect_scenario(file, options); break;
    case InputKind::Transitions: inspect_table(file, options); break;
  }
  return ExitCode::Ok;
}

}  // namespace

void define_inspect(Command& command) {
  const auto options = std::make_shared<InspectOptions>();
  command.describe("Say what a file holds, and what was skipped or damaged", "acreplay inspect play.pcap");
  command
      .option("INPUT", options->input,
              "A capture, log, trace, scenario, table of transitions, dat or motion JSON")
      .required();
  add_settings(command, options->settings, {checks::Setting::Client});
  command.flag("--json", options->json, "Print one JSON object");
  command.on_run([options] { return inspect(*options); });
}

}  // namespace acreplay::cli
