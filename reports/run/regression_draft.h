// From a stored failure to the record of a regression.
#pragma once

#include <string>

#include "harness/checks/settings.h"
#include "reports/store/regressions.h"

namespace acreplay::run_report {

// All but its scenario, divergence and command. `example` is a case of `run` that diverged.
store::Regression outline_regression(const store::Store& store, const suite::SuiteRun& run,
                                     const suite::CaseResult& example);

// Adds those three. With a port that still diverges in the same way, the scenario is shrunk; otherwise it
// is cut after the line that diverged. Of a capture, nothing is used but inputs and calls, which hold no
// text.
void add_reproduction(store::Regression& regression, const store::Store& store, const suite::RunInfo& run,
                      const suite::CaseResult& example, const checks::Settings& engine);

// The name under which a regression's command expects its scenario.
inline constexpr const char* kRegressionScenarioName = "regression.scn";

// Ready to paste into a tracker.
std::string regression_markdown(const store::Regression& regression);

}  // namespace acreplay::run_report
