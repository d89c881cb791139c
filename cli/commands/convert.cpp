#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/entry_option.h"
#include "cli/options/focus_option.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/client_log/client_log.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/motion/motion_json.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_reader.h"
#include "harness/checks/dispatch.h"
#include "harness/engine/game_land.h"
#include "harness/port/entry_script.h"
#include "harness/sources/source.h"
#include "harness/tools/excerpt/excerpt.h"

namespace acreplay::cli {
namespace {

struct ConvertOptions {
  std::string input;
  std::vector<std::string> to;  // The form, and perhaps a time.
  std::string output = "-";
  bool plain = false, anonymous = false;
  FocusOption focus;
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

constexpr std::array<std::string_view, 4> kForms{"trace", "scenario", "transitions", "motion-json"};

// Returns the form, and gives `focus` the time.
std::string take_apart(const std::vector<std::string>& given, FocusOption& focus) {
  std::optional<std::string> form;
  for (const std::string& word : given) {
    const bool is_time = word.find_first_of(".0123456789") == 0;
    if (!is_time && std::ranges::count(kForms, lowered(word)) == 0)
      throw InputError("--to", in_quotes(word) + " is nothing that can be written",
                       suggest(lowered(word), kForms));
    if (std::exchange(is_time ? focus.to : form, lowered(word)))
      throw InputError("--to", is_time ? "it gives two times" : "it names two things to write", "keep one");
  }
  if (!form) throw InputError("--to", "it does not say what to write", "add --to scenario");
  return *form;
}

Scenario scenario_in_focus(const InputFile& input, const sources::SourceOptions& source,
                           const from_capture::Focus& focus, bool anonymous) {
  Scenario scenario = focus.is_everything() ? sources::load_scenario(input, source)
                                            : excerpt::excerpt_of(input, source, focus);
  if (anonymous) excerpt::make_anonymous(scenario);
  if (anonymous)
    scenario.steps.insert(scenario.steps.begin(), {Comment{"The guids and the places are made up."}});
  if (focus.from_seconds > 0)
    scenario.steps.insert(
        scenario.steps.begin(),
        {Comment{fmt::format("An excerpt from {} s on. Each object begins as the built-in core had it then.",
                             focus.from_seconds)}});
  return scenario;
}

void convert_to_scenario(const InputFile& input, const ConvertOptions& options, OutputFile& output) {
  const from_capture::Focus focus = options.focus.focus();
  ProgressBar bar("converting");
  const sources::SourceOptions source{checks::data_to_replay(input, options.settings, warn),
                                      options.settings.client, bar.warner(), bar.hook(),
                                      options.settings.objects};
  if (const Entry entry = options.entry.entry(); entry != Entry::World) {
    const port::EntryScript script =
        port::script_for(scenario_in_focus(input, source, focus, options.anonymous), source.data, entry);
    if (!script.beyond.empty())
      throw InputError(
          input.name(),
          fmt::format("the entry '{}' does not reach {}", name_of(entry), fmt::join(script.beyond, ", ")),
          "a port with that entry skips this scenario");
    return output.write(script.text);
  }
  ScenarioWriter writer([&](std::string_view text) { output.write(text); },
                        options.plain || options.entry.name ? ScenarioForm::Plain : ScenarioForm::Readable);
  if (focus.is_everything() && !options.anonymous) return sources::stream_scenario(input, source, writer);
  scenario_in_focus(input, source, focus, options.anonymous).send_to(writer);
}

void convert_to_transitions(const InputFile& input, const ConvertOptions& options, OutputFile& output) {
  require_kind(input, InputKind::Log);
  const std::shared_ptr<const GameLand> land =
      options.settings.land ? checks::data_of(options.settings, warn).land() : nullptr;
  const Trace log = checks::read_recording(input, {}, {}, warn);
  const from_log::LoggedTransitions found =
      from_log::transitions_in(log, checks::movers_of(options.settings), land ? &land->land() : nullptr);
  std::string comment;
  for (const Note& each : found.notes) {
    const std::string line = fmt::format("{}: {}", kNoteKindLabels[raw(each.kind)], each.text());
    note(line);
    comment += line + '\n';
  }
  output.write(tables::table_text(found.table, comment));
}

void convert_to_motion_json(const GameData& data, OutputFile& output) {
  output.write(motion_json_text(data.library(), data.dat() ? data.dat()->numbering() : Numbering::Of2013));
}

ExitCode convert(ConvertOptions options) {
  const std::string form = take_apart(options.to, options.focus);
  const bool replays = form == "scenario";
  // To ignore one of these would write more than was asked for.
  if (!replays && (options.anonymous || !options.focus.focus().is_everything()))
    throw InputError("--to " + form, "only a scenario can be shortened or made anonymous",
                     "leave out --from, --to TIME, --object, --only and --anonymous");
  warn_unused(!replays && options.plain, "plain", "with --to scenario");
  warn_unused(!replays && options.entry.name, "entry", "with --to scenario");
  warn_unused(!replays && options.settings.client, "client", "with --to scenario");
  const bool reads_land = replays || (form == "transitions" && options.settings.land);
  warn_unused(!reads_land && options.settings.data, "data", "with --to scenario");
  warn_unused(!reads_land && options.settings.land, "land", "with --to scenario or transitions");
  warn_unused(!replays && options.settings.objects, "objects", "with --to scenario");
  warn_unused(form != "transitions" && !options.settings.movers.empty(), "mover", "with --to transitions");
  if (options.anonymous && options.settings.land)
    throw InputError("--anonymous", "on the land no place can be made up", "leave out --land");
  warn_unused(form != "trace" && options.settings.patterns, "patterns", "with --to trace");
  OutputFile output(options.output);
  if (form == "motion-json") {
    const GameData data = checks::load_data(options.input, warn);
    if (!data.is_built_in()) refuse_to_overwrite(InputFile(data.path()), options.output);
    convert_to_motion_json(data, output);
  } else {
    const InputFile input(options.input);
    refuse_to_overwrite(input, options.output);
    (replays           ? convert_to_scenario
     : form == "trace" ? convert_to_trace
                       : convert_to_transitions)(input, options, output);
  }
  output.commit();
  return ExitCode::Ok;
}

}  // namespace

void define_convert(Command& command) {
  const auto options = std::make_shared<ConvertOptions>();
  command.describe(
      "Write a log's calls or transitions, the inputs of a capture or log, or a dat's motion data",
      "acreplay convert trace.log --to trace\n"
      "acreplay convert play.pcap --to scenario -o play.scn\n"
      "acreplay convert play.pcap --to scenario --from 22 --to 28 --object 5000E66B --anonymous\n"
      "acreplay convert builtin --to motion-json");
  command.option("INPUT", options->input, "A log, capture, scenario or dat; 'builtin' is the stand-in data")
      .required();
  command
      .option("--to", options->to,
              "What to write: trace, scenario, transitions or motion-json. A second --to, with a time, says "
              "where to end")
      .required()
      .value_name("FORM|TIME");
  command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  command.flag("--plain", options->plain, "Write the scenario as a port gets it");
  options->focus.add_all_but_the_end_to(command);
  options->focus.add_only_to(command);
  command.flag("--anonymous", options->anonymous, "Write the scenario with made-up guids and places");
  options->entry.add_to(command, "Write what a port with this entry is given");
  add_settings(
      command, options->settings,
      checks::kSourceSettings | checks::SettingSet{checks::Setting::Patterns, checks::Setting::Movers});
  command.on_run([options] { return convert(*options); });
}

}  // namespace acreplay::cli
