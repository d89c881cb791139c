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

Parting first_parting(const Trace& core, const Replay& port, CompareOptions options);

}  // namespace acreplay::inline diff
