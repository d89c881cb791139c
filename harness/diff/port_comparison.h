// Where a port first diverges from the built-in core.
#pragma once

#include "harness/diff/compare.h"

namespace acreplay::inline diff {

// Borrows the traces.
struct PortComparison {
  Comparison comparison;  // Of the calls; or of the answers, if those diverge sooner. `compared` counts both.
  const Trace *expected, *actual;
  bool is_in_answers = false;
};

// What a port below the world handed back, beside what the core did. None for any other, or at the level of
// cycles.
std::optional<Comparison> compare_answers(const Replay& port, CompareOptions options);
// Those that it does not print.
std::vector<Note> notes_on_answers(const Replay& port);
bool diverges_sooner(const Comparison& one, const Comparison& other);

PortComparison compare_port_with_core(const Trace& core, const Replay& port, CompareOptions options);

}  // namespace acreplay::inline diff
