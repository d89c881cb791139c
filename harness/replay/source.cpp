#include "harness/replay/source.h"

#include "decoders/io/input_kind.h"
#include "decoders/scenario/scenario_reader.h"
#include "harness/capture/capture_scenario.h"
#include "harness/expect/state_probes.h"
#include "harness/gameplay/gameplay.h"
#include "harness/log_check/log_scenario.h"

namespace acreplay {
namespace {

void stream_text(LineReader& lines, const GameData& data, ScenarioSink& sink) {
  std::vector<std::string_view> directives{"expect", "forbid"};
  directives.insert(directives.end(), gameplay_verbs().begin(), gameplay_verbs().end());
  StateProbes probed(sink);
  read_scenario(lines, *expand_gameplay(probed, data), directives);
}

}  // namespace

ScenarioSource source_of(const InputFile& file) {
  return {file.name(), kind_of(file) == InputKind::Capture ? SourceUnit::Frame : SourceUnit::Line};
}

void stream_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink) {
  const InputKind kind = kind_of(file);
  if (kind == InputKind::Capture) return stream_capture_scenario(file, options, sink);
  if (kind == InputKind::Log) return stream_log_scenario(file, options, sink);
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

}  // namespace acreplay
