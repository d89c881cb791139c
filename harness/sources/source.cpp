#include "harness/sources/source.h"

#include "decoders/io/input_kind.h"
#include "decoders/scenario/scenario_reader.h"
#include "decoders/trace/trace_reader.h"
#include "harness/engine/game_land.h"
#include "harness/sources/gameplay/gameplay.h"
#include "harness/sources/log/log_scenario.h"
#include "harness/sources/log/log_transitions.h"
#include "harness/sources/state_probes.h"
#include "harness/sources/time_verbs.h"
#include "harness/sources/transition_scenario.h"

namespace acreplay::sources {
namespace {

void stream_capture(const InputFile& file, const SourceOptions& options, ScenarioSink& sink) {
  const wire::ChosenVisit chosen =
      wire::choose_visit(file, options.client, {.warn = options.warn, .progress = options.progress});
  from_capture::report_assumptions(from_capture::convert_visit(chosen, conversion_options(options), sink),
                                   chosen.capture.name, options.warn);
}

void stream_log(const InputFile& file, const SourceOptions& options, ScenarioSink& sink) {
  const Trace log = read_trace(file);
  report_remarks(log, options.warn);
  const GameLand* land = options.data.land().get();
  if (land == nullptr) return from_log::stream_log_scenario(log, sink);
  if ((log.occurring() - kLandFunctions).empty())
    return stream_transitions(obstacles_of(options.objects, *land),
                              from_log::transitions_in(log, {}, &land->land()).table.rows, sink);
  from_log::PlacedByLog placed(log, sink);
  from_log::stream_log_scenario(log, placed);
}

void stream_table(const InputFile& file, const SourceOptions& options, ScenarioSink& sink) {
  LineReader lines(file);
  stream_transitions(obstacles_of(options.objects, *on_some_land(options.data).land()),
                     tables::read_transition_table(lines).rows, sink);
}

void stream_text(LineReader& lines, const GameData& data, ScenarioSink& sink) {
  std::vector<std::string_view> directives{"expect", "forbid", "sample", "frames"};
  directives.insert(directives.end(), gameplay::gameplay_verbs().begin(), gameplay::gameplay_verbs().end());
  StateProbes probed(sink);
  const std::unique_ptr<ScenarioSink> expanded = gameplay::expand_gameplay(probed, data);
  TimeVerbs timed(*expanded);
  read_scenario(lines, timed, directives);
}

}  // namespace

from_capture::ConversionOptions conversion_options(const SourceOptions& options) {
  return {.data = options.data, .warn = options.warn, .progress = options.progress};
}

ScenarioSource source_of(const InputFile& file) {
  return {file.name(), kind_of(file) == InputKind::Capture ? SourceUnit::Frame : SourceUnit::Line};
}

void stream_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink) {
  const InputKind kind = kind_of(file);
  if (kind == InputKind::Capture) return stream_capture(file, options, sink);
  if (options.client) options.warn("--client is not used: it applies only with a capture");
  if (kind == InputKind::Log) return stream_log(file, options, sink);
  if (kind == InputKind::Transitions) return stream_table(file, options, sink);
  if (kind != InputKind::Scenario) {
    throw InputError(file.name(), "this is " + std::string(describe(kind)) + ", which has nothing to replay",
                     "name a scenario, capture or log, and give game data with --data");
  }
  LineReader lines(file);
  stream_text(lines, options.data, sink);
}

Scenario load_scenario(const InputFile& file, const SourceOptions& options) {
  Scenario scenario;
  scenario.source = source_of(file);
  stream_scenario(file, options, scenario);
  return scenario;
}

Scenario parse_scenario(const std::string& name, std::string_view text, const GameData& data) {
  Scenario scenario;
  scenario.source.name = name;
  LineReader lines(name, text);
  stream_text(lines, data, scenario);
  return scenario;
}

}  // namespace acreplay::sources
