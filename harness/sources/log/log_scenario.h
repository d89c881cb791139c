// A log as a scenario: its outermost calls become inputs, and each assumption a comment.
#pragma once

#include "decoders/scenario/scenario.h"
#include "decoders/trace/trace.h"

namespace acreplay::from_log {

// A step's line is that of its call. Throws InputError if the log holds no call that can be replayed.
void stream_log_scenario(const Trace& log, ScenarioSink& sink);

}  // namespace acreplay::from_log
