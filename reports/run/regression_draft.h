// From a stored failure to the record of a regression.
#pragma once

#include <optional>
#include <string>

#include "harness/port/port_engine.h"
#include "reports/store/regressions.h"

namespace acreplay {

// All but its scenario, divergence and command. `example` is a case of `run` that diverged.
Regression outline_regression(const Store& store, const SuiteRun& run, const CaseResult& example);

// Adds those three. With a port that still diverges in the same way, the scenario is shrunk; otherwise it
// is cut after the line that diverged. Of a capture, nothing is used but inputs and calls, which hold no
// text.
void add_reproduction(Regression& regression, const Store& store, const RunInfo& run,
                      const CaseResult& example, const Settings& engine);

// The name under which a regression's command expects its scenario.
inline constexpr const char* kRegressionScenarioName = "regression.scn";

// Ready to paste into a tracker.
std::string regression_markdown(const Regression& regression);

}  // namespace acreplay
