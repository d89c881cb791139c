// An object of the core, in one line for each part.
#pragma once

#include <string>

#include "core/object.h"
#include "decoders/trace/trace.h"

namespace acreplay::checks {

// "NonCombat, RunForward at 2.5, with TurnRight; run key held".
std::string state_in_words(const Object& object, Numbering numbering);

// "WalkForward (1 animation), NonCombat", oldest first; or "empty".
std::string queue_in_words(const Object& object, Numbering numbering);

// What the table gave for the GetObjectSequence at `index` of the core's trace. `object` is as it was on
// entry.
std::string table_use_in_words(const Object& object, const Trace& trace, std::size_t index,
                               Numbering numbering);

}  // namespace acreplay::checks
