#include "harness/tools/timeline/timeline.h"

#include <cmath>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/text.h"
#include "reports/inspect/timeline_report.h"

namespace acreplay::cli {
namespace {

struct TimelineOptions {
  std::string input;
  checks::Settings settings;
  std::vector<std::string> objects;
  std::optional<std::string> from, to;
  bool json = false;
};

// "75.5" or "1:15.5".
double seconds_in(const std::string& option, const std::string& text) {
  double seconds = 0;
  for (const std::string_view part : split(trim(text), ':'))
    seconds = seconds * 60 + parse_double(part).value_or(NAN);
  if (seconds >= 0) return seconds;
  throw InputError(option, in_quotes(text) + " is not a time",
                   "write seconds, such as 75.5, or minutes and seconds, such as 1:15");
}

timeline::TimelineFilter timeline_filter(const TimelineOptions& options) {
  timeline::TimelineFilter filter;
  for (const std::string& word : options.objects) filter.objects.push_back(checks::guid_of(word, "--object"));
  if (options.from) filter.from_seconds = seconds_in("--from", *options.from);
  if (options.to) filter.to_seconds = seconds_in("--to", *options.to);
  if (filter.from_seconds > filter.to_seconds)
    throw InputError("--from", "it is later than --to", "swap them");
  return filter;
}

ExitCode tell_timeline(const TimelineOptions& options) {
  const timeline::TimelineFilter filter = timeline_filter(options);
  const InputFile file(options.input);
  ProgressBar bar(file.name());
  const std::vector<timeline::Timeline> timelines =
      timeline::read_timelines(file,
                               {checks::data_to_replay(file, options.settings, warn), options.settings.client,
                                bar.warner(), bar.hook()},
                               filter);
  bar.wipe();
  print(options.json ? inspect_report::timelines_json(timelines)
                     : inspect_report::render_timelines(timelines, output_style()));
  return ExitCode::Ok;
}

}  // namespace

void define_timeline(Command& command) {
  const auto options = std::make_shared<TimelineOptions>();
  command.describe(
      "Tell each object's play in words: stances, swings, casts, uses, deaths",
      "acreplay timeline play.pcap\nacreplay timeline play.pcap --object 5000E66B --from 0:20 --to 0:45");
  command.option("INPUT", options->input, "A capture or a scenario").required();
  add_settings(command, options->settings, {checks::Setting::Client});
  command.option("--object", options->objects, "Tell only of these objects")
      .value_name("GUID,...")
      .comma_separated();
  command.option("--from", options->from, "Begin at this time: seconds, or minutes:seconds")
      .value_name("TIME");
  command.option("--to", options->to, "End at this time").value_name("TIME");
  command.flag("--json", options->json, "Print one JSON object");
  add_settings(command, options->settings, {checks::Setting::Data});
  command.on_run([options] { return tell_timeline(*options); });
}

}  // namespace acreplay::cli
