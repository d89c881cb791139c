#include "harness/tools/timeline/timeline.h"

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/focus_option.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "reports/inspect/timeline_report.h"

namespace acreplay::cli {
namespace {

struct TimelineOptions {
  std::string input;
  checks::Settings settings;
  FocusOption focus;
  bool json = false;
};

ExitCode tell_timeline(const TimelineOptions& options) {
  const from_capture::Focus focus = options.focus.focus();
  const InputFile file(options.input);
  ProgressBar bar(file.name());
  const std::vector<timeline::Timeline> timelines =
      timeline::read_timelines(file,
                               {checks::data_to_replay(file, options.settings, warn), options.settings.client,
                                bar.warner(), bar.hook()},
                               focus);
  bar.wipe();
  print(options.json ? inspect_report::timelines_json(timelines)
                     : inspect_report::render_timelines(timelines, output_style()));
  return ExitCode::Ok;
}

}  // namespace

void define_timeline(Command& command) {
  const auto options = std::make_shared<TimelineOptions>();
  command.describe(
      "Tell each object's play in words: walks, jumps, stances, swings, casts, uses, deaths",
      "acreplay timeline play.pcap\nacreplay timeline play.pcap --object 5000E66B --from 0:20 --to 0:45");
  command.option("INPUT", options->input, "A capture or a scenario").required();
  add_settings(command, options->settings, {checks::Setting::Client});
  options->focus.add_to(command);
  command.flag("--json", options->json, "Print one JSON object");
  add_settings(command, options->settings, {checks::Setting::Data});
  command.on_run([options] { return tell_timeline(*options); });
}

}  // namespace acreplay::cli
