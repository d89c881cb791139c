#pragma once

#include "decoders/io/input_file.h"
#include "decoders/scenario/scenario.h"
#include "harness/replay/source_options.h"

namespace acreplay {

// Streams a log's outermost calls as inputs, with each assumption as a comment.
void stream_log_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink);

}  // namespace acreplay
