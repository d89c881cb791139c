// Makes a scenario as small as it can be while a port still diverges from the core in the same way.
#pragma once

#include <functional>
#include <string>

#include "decoders/land/transition_table.h"
#include "harness/fuzz/port_trial.h"

namespace acreplay::fuzzing {

struct ShrunkTransition {
  tables::TransitionRow row;  // With the built-in core's end.
  std::string cause, difference;
};

struct Shrunk {
  Scenario scenario;  // Basic verbs only. Each step has its line in text().
  PortFinding finding;
  bool is_minimal = true;                      // False if the budget of runs ran out first.
  bool is_erratic = false;                     // It came only once, and so could not be shrunk.
  std::optional<ShrunkTransition> transition;  // In place of the scenario and the finding.

  std::string cause() const {
    return is_erratic   ? "the port does not answer alike twice"
           : transition ? transition->cause
                        : finding.signature();
  }

  std::string_view file_ending() const { return transition ? ".tsv" : ".scn"; }
  // For that file: a comment that names the finding, and the scenario or the table.
  std::string text() const;
};

// Of the port, from the one that made the finding to the last nudge.
inline constexpr std::uint64_t kMostShrinkRuns = 3000;

// Is told of the input, and then of each smaller form of it.
using OnSmaller = std::function<void(Shrunk)>;

struct ShrinkResult {
  Repeatability repeatability{};
  Shrunk shrunk;  // If the finding is firm, so is this one's. Otherwise it is the scenario as it was.
};

// `finding` is what `trial` found in `scenario`.
ShrinkResult shrink(const Scenario& scenario, const PortFinding& finding, PortTrial& trial,
                    const OnSmaller& on_smaller = {});

}  // namespace acreplay::fuzzing
