// Reads lines from the interpreter down to the table as chains of nested calls. It needs no data, and
// remembers nothing between chains.
#pragma once

#include <vector>

#include "harness/sources/log/interpreter_run.h"

namespace acreplay::from_log {

// One outermost call and what it nests, all of one object.
struct Chain {
  Entry entry{};
  Hits lines;
};

struct Chains {
  std::vector<Chain> found;  // In order: of the readings that fit, the one with the fewest inputs.
  std::vector<Miss> misses;  // After each, the search begins afresh.
};

// Retail has no sequencer, but a replay's requests may come by way of it, traced or not.
bool may_use_sequencer(const Trace& log);

// `lines` are a section's of calls_functions(), and are borrowed by the result.
Chains find_chains(Hits lines, FunctionSet traced, bool uses_sequencer);

}  // namespace acreplay::from_log
