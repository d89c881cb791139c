// `fuzz` and `shrink` for single transitions. Ties, which rounding decides, are left out.
#pragma once

#include "harness/checks/transitions/testbed.h"
#include "harness/fuzz/fuzzer.h"

namespace acreplay::fuzzing {

// The count is of walks, each of a dozen transitions.
FuzzResult fuzz_transitions(transitions::Testbed& testbed, Engine& port, const FuzzOptions& options,
                            const std::function<void(const FuzzCause&)>& found);

// The first row in which the port diverges from the built-in core, made as plain as it can be. None if there
// is no such row, and then `why_not` says so.
std::optional<Shrunk> shrink_transitions(tables::TransitionTable table, transitions::Testbed& testbed,
                                         Engine& port, std::string& why_not,
                                         const OnSmaller& on_smaller = {});

}  // namespace acreplay::fuzzing
