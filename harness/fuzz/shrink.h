// Makes a scenario as small as it can be while a port still parts from the core in the same way.
#pragma once

#include <string>

#include "harness/fuzz/port_trial.h"

namespace acreplay::fuzzing {

struct Shrunk {
  Scenario scenario;  // Basic verbs only. Each step has its line in text().
  PortFinding finding;
  bool is_minimal = true;   // False if the budget of runs ran out first.
  bool is_erratic = false;  // It came only once, and so could not be shrunk.

  std::string cause() const {
    return is_erratic ? "the port does not answer alike twice" : finding.signature();
  }

  // For a .scn file: a comment that names the finding, and the scenario.
  std::string text() const;
};

// `finding` is what `trial` found in `scenario`, and has survived nudging. So does that of the result.
Shrunk shrink(const Scenario& scenario, const PortFinding& finding, PortTrial& trial);

}  // namespace acreplay::fuzzing
