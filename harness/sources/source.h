// Everything becomes a scenario. In what comes out of here, the only directives left are `expect` and
// `forbid`.
#pragma once

#include <string>
#include <string_view>

#include "decoders/io/input_file.h"
#include "decoders/scenario/scenario.h"
#include "harness/engine/game_data.h"
#include "harness/sources/capture/visit_scenario.h"

namespace acreplay::sources {

// What is needed to turn any input into a scenario.
struct SourceOptions {
  GameData data;
  std::optional<std::string> client;  // Of a capture that has several.
  Warn warn = ignore_warning;
  Progress progress;
  std::optional<std::string> objects;  // The table of those that a table's transitions meet.
};

// Bodies take their sizes from the dat, if `options` has one.
from_capture::ConversionOptions conversion_options(const SourceOptions& options);

ScenarioSource source_of(const InputFile& file);

// Each takes a scenario, a capture, a log or a table of transitions, and throws InputError for anything else.
void stream_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink);
Scenario load_scenario(const InputFile& file, const SourceOptions& options = {});

// A scenario's text in memory.
Scenario parse_scenario(const std::string& name, std::string_view text, const GameData& data = {});

}  // namespace acreplay::sources
