#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/entry_option.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/client_log/client_log.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/motion/motion_json.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_reader.h"
#include "harness/port/entry_script.h"
#include "harness/sources/source.h"

namespace acreplay::cli {
namespace {

struct ConvertOptions {
  std::string input;
  std::string to;
  std::string output = "-";
  bool plain = false;
  EntryOption entry;
  checks::Settings settings;
};

void convert_to_trace(const InputFile& input, const ConvertOptions& options, OutputFile& output) {
  const LinePatterns patterns = checks::patterns_of(options.settings);
  if (const InputKind kind = kind_of(input);
      (kind == InputKind::Scenario && patterns.empty()) || kind == InputKind::Capture) {
    throw InputError(input.name(), std::string(describe(kind)) + " holds inputs, not calls",
                     "get its trace with 'acreplay replay'");
  }
  const Trace trace = patterns.empty() ? read_trace(input) : read_trace_or_client_log(input, patterns);
  report_remarks(trace, warn);
  write_canonical(trace, [&](std::string_view text) { output.write(text); });
}

void convert_to_scenario(const InputFile& input, const ConvertOptions& options, OutputFile& output) {
  ProgressBar bar("converting");
  const sources::SourceOptions source{checks::data_to_replay(input, options.settings, warn),
                                      options.settings.client, bar.warner(), bar.hook()};
  if (const Entry entry = options.entry.entry(); entry != Entry::World) {
    const port::EntryScript script =
        port::script_for(sources::load_scenario(input, source), source.data, entry);
    if (!script.beyond.empty())
      throw InputError(
          input.name(),
          fmt::format("the entry '{}' does not reach {}", name_of(entry), fmt::join(script.beyond, ", ")),
          "a port that is entered there skips this scenario");
    return output.write(script.text);
  }
  ScenarioWriter writer([&](std::string_view text) { output.write(text); },
                        options.plain || options.entry.name ? ScenarioForm::Plain : ScenarioForm::Readable);
  sources::stream_scenario(input, source, writer);
}

void convert_to_motion_json(const GameData& data, OutputFile& output) {
  output.write(motion_json_text(data.library(), data.dat() ? data.dat()->numbering() : Numbering::Of2013));
}

ExitCode convert(const ConvertOptions& options) {
  const bool replays = options.to == "scenario";
  warn_unused(!replays && options.plain, "plain", "with --to scenario");
  warn_unused(!replays && options.entry.name, "entry", "with --to scenario");
  warn_unused(!replays && options.settings.client, "client", "with --to scenario");
  warn_unused(!replays && options.settings.data, "data", "with --to scenario");
  warn_unused(options.to != "trace" && options.settings.patterns, "patterns", "with --to trace");
  OutputFile output(options.output);
  if (options.to == "motion-json") {
    const GameData data = checks::load_data(options.input, warn);
    if (!data.is_built_in()) refuse_to_overwrite(InputFile(data.path()), options.output);
    convert_to_motion_json(data, output);
  } else {
    const InputFile input(options.input);
    refuse_to_overwrite(input, options.output);
    options.to == "trace" ? convert_to_trace(input, options, output)
                          : convert_to_scenario(input, options, output);
  }
  output.commit();
  return ExitCode::Ok;
}

}  // namespace

void define_convert(Command& command) {
  const auto options = std::make_shared<ConvertOptions>();
  command.describe("Write a log's calls, the inputs of a capture or log, or a dat's motion data",
                   "acreplay convert trace.log --to trace\n"
                   "acreplay convert play.pcap --to scenario -o play.scn\n"
                   "acreplay convert builtin --to motion-json");
  command.option("INPUT", options->input, "A log, capture, scenario or dat; 'builtin' is the stand-in data")
      .required();
  command.option("--to", options->to, "What to write")
      .required()
      .one_of({"trace", "scenario", "motion-json"});
  command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  command.flag("--plain", options->plain, "Write the scenario as a port gets it");
  options->entry.add_to(command, "Write what a port gets that is entered there");
  add_settings(command, options->settings,
               checks::kSourceSettings | checks::SettingSet{checks::Setting::Patterns});
  command.on_run([options] { return convert(*options); });
}

}  // namespace acreplay::cli
