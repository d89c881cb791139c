#pragma once

#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

// Of the calls, whatever their counters and spelling. A sign-off goes stale when it changes, so it takes in a
// fixed list of functions, and no row that is added to the catalogue.
std::string hash_of_calls(const Trace& trace);

}  // namespace acreplay::inline trace
