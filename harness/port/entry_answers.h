// What a port that is entered below the world printed, as a replay that any check can judge.
#pragma once

#include "harness/port/entry_script.h"

namespace acreplay::port {

// Moves the answers out of `replay.trace` into `replay.answers`, and fills in what the world would make of
// them: State's x, y and heading, and Interp's velocity. `mark_lines` are those of the output that echo a
// `mark`.
void take_answers(const EntryScript& script, std::span<const std::uint32_t> mark_lines, Replay& replay);

}  // namespace acreplay::port
