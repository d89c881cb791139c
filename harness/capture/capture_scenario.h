#pragma once

#include "decoders/io/input_file.h"
#include "decoders/scenario/scenario.h"
#include "harness/replay/source_options.h"

namespace acreplay {

// Streams the inputs that a capture gave the client's motion system.
void stream_capture_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink);

}  // namespace acreplay
