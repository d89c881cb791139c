// A log as a scenario: its outermost calls become inputs, and each assumption a comment.
#pragma once

#include "decoders/io/input_file.h"
#include "decoders/scenario/scenario.h"
#include "decoders/trace/trace.h"
#include "harness/replay/source_options.h"

namespace acreplay {

// A step's line is that of its call. Each throws InputError if the log holds no call that can be replayed.
void stream_log_scenario(const Trace& log, ScenarioSink& sink);
void stream_log_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink);

}  // namespace acreplay
