// A client's own log as a trace of SetCycle and PlayAction: acdream's lines, and those of a user's patterns.
#pragma once

#include <string>
#include <string_view>

#include "decoders/client_log/line_pattern.h"
#include "decoders/trace/trace.h"
#include "decoders/trace/trace_reader.h"

namespace acreplay::inline client_log {

// The first pattern that fits a line decides it, and `own` come before acdream's. A value that cannot be
// read is an InputError.
Trace parse_client_log(std::string name, std::string_view bytes, const LinePatterns& own = {});

// A trace or a debugger log, as read_trace() gives it; or, if it holds no call, a client's log.
Trace read_trace_or_client_log(const InputFile& file, const LinePatterns& own = {},
                               Reading reading = Reading::Forgiving);

}  // namespace acreplay::inline client_log
