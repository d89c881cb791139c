#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/output_file.h"
#include "decoders/platform/terminal.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_reader.h"
#include "decoders/trace/trace_writer.h"
#include "harness/diff/cycles.h"
#include "harness/engine/game_land.h"
#include "harness/engine/replayer.h"
#include "harness/port/file_engines.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"

namespace acreplay::cli {
namespace {

struct ReplayOptions {
  std::string input;
  std::string output = "-";
  std::string level = "calls";
  bool quiet = false;
  checks::Settings settings;
};

void tell(const std::vector<std::string>& warnings, const std::optional<std::string>& stand_in_note) {
  for (const std::string& warning : warnings) warn(warning);
  if (stand_in_note) note(*stand_in_note);
}

// Nothing is held in memory but the world itself.
template <class Writer>
ExitCode stream_through_core(const InputFile& input, const sources::SourceOptions& source, bool quiet,
                             OutputFile& output) {
  Writer writer([&](std::string_view text) { output.write(text); });
  Replayer replayer(source.data, sources::source_of(input), quiet ? nullptr : &writer);
  sources::stream_scenario(input, source, replayer);
  writer.flush();
  output.commit();
  tell(replayer.warnings(), replayer.stand_in_note());
  if (replayer.land() != nullptr) note(replayer.land()->caveat());
  if (const auto drift = replayer.drift_note()) note(*drift);
  return ExitCode::Ok;
}

ExitCode replay_on_engine(const InputFile& input, const sources::SourceOptions& source,
                          const ReplayOptions& options, OutputFile& output) {
  const Replay replay = port::make_engine(checks::engine_options_of(options.settings))
                            ->run(sources::load_scenario(input, source), source.data);
  tell(replay.warnings, replay.stand_in_note);
  if (const auto reason = replay.skip_reason()) {
    note("skipped: " + *reason);
    return ExitCode::Inconclusive;
  }
  report_remarks(replay.trace, warn);
  const auto write = [&](std::string_view text) { output.write(text); };
  if (!options.quiet && options.level == "cycles") write_canonical(cycles_of(replay.trace), write);
  if (!options.quiet && options.level == "calls") write_canonical(replay.trace, write);
  if (replay.failure) {
    print_error_text("acreplay: " + replay.failure->text() + '\n');
    return ExitCode::Diverged;
  }
  output.commit();
  return ExitCode::Ok;
}

ExitCode replay(const ReplayOptions& options) {
  const InputFile input(options.input);
  refuse_to_overwrite(input, options.output);
  ProgressBar bar("replaying");
  // A bar and a trace cannot share a terminal.
  const bool shows_bar = options.quiet || options.output != "-" || !is_terminal(StandardStream::Output);
  checks::Settings settings = options.settings;
  if (!settings.data) settings.data = port::exported_data_of(input);
  const sources::SourceOptions source{checks::data_to_replay(input, settings, warn), options.settings.client,
                                      bar.warner(), shows_bar ? bar.hook() : Progress(), settings.objects};
  OutputFile output(options.output);
  if (options.settings.port) return replay_on_engine(input, source, options, output);
  warn_unused(options.settings.port_timeout.has_value(), "port-timeout", "with --port");
  if (options.level == "cycles")
    return stream_through_core<CycleWriter>(input, source, options.quiet, output);
  return stream_through_core<TraceWriter>(input, source, options.quiet, output);
}

}  // namespace

void define_replay(Command& command) {
  const auto options = std::make_shared<ReplayOptions>();
  command.describe(
      "Write the trace of a scenario, capture or log",
      "acreplay replay walk.scn\nacreplay replay play.pcap --data client_portal.dat -o play.trace");
  command.option("INPUT", options->input, "A scenario, capture or log").required();
  const Option output =
      command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  command.option("--level", options->level, "Every call; or only the changes of cycle and the actions")
      .one_of({"calls", "cycles"});
  command.flag("--quiet", options->quiet, "Run it, and write no trace").excludes(output);
  add_settings(command, options->settings, checks::kSourceSettings | checks::kPortSettings);
  command.on_run([options] { return replay(*options); });
}

}  // namespace acreplay::cli
