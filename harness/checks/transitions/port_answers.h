#pragma once

#include "harness/checks/transitions/testbed.h"

namespace acreplay::transitions {

// Reads the ends out of what a port printed for those rows.
void add_answers(const Replay& replay, std::span<const TransitionRow> rows, Answers& answers);

}  // namespace acreplay::transitions
