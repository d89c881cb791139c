// Runs random scenarios on the core and on a port, and keeps one shrunk scenario for each cause of a
// difference.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "decoders/io/progress.h"
#include "harness/fuzz/shrink.h"

namespace acreplay::fuzzing {

struct FuzzOptions {
  std::uint64_t seed = 1;
  std::uint64_t count = 500;
  Progress progress;
};

struct FuzzCause {
  Shrunk example;
  std::uint64_t scenarios = 1;  // How many showed it.

  // Made from the signature, and fit to be a file's name.
  std::string slug() const;
};

struct FuzzResult {
  bool is_of_transitions = false;  // Then each scenario is a walk, and each call a transition.
  std::uint64_t scenarios = 0;
  std::uint64_t calls_compared = 0;
  std::uint64_t dropped_as_rounding = 0;
  std::uint64_t dropped_as_hazard = 0;  // Retail itself would have crashed or hung.
  std::vector<std::string> verbs_left_out;
  std::vector<Note> notes;        // Over all scenarios.
  std::vector<FuzzCause> causes;  // In the order found.
  std::string why_stopped_early;  // Empty if all scenarios were run.

  Verdict verdict() const;
};

// `found` is told of each new cause at once, so that an interrupted run loses none.
FuzzResult fuzz(PortTrial& trial, const FuzzOptions& options,
                const std::function<void(const FuzzCause&)>& found);

}  // namespace acreplay::fuzzing
