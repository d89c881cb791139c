// What `inspect` says of a log or trace.
#pragma once

#include <string>

#include "decoders/trace/trace.h"

namespace acreplay {

std::string log_summary_text(const Trace& trace);
std::string log_summary_json(const Trace& trace);

}  // namespace acreplay
