// Where a port first parts from the built-in core.
#pragma once

#include "harness/diff/compare.h"

namespace acreplay::inline diff {

// Borrows the traces.
struct Parting {
  Comparison comparison;  // Of the calls; or of the answers, if those part sooner. `compared` counts both.
  const Trace *expected, *actual;
  bool is_in_answers = false;
};

// What a port below the world handed back, beside what the core did. None for any other, or at the level of
// cycles.
std::optional<Comparison> compare_answers(const Replay& port, CompareOptions options);
// Those that it does not print.
std::vector<Note> notes_on_answers(const Replay& port);
bool parts_sooner(const Comparison& one, const Comparison& other);

Parting first_parting(const Trace& core, const Replay& port, CompareOptions options);

}  // namespace acreplay::inline diff
