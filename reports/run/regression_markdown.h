#pragma once

#include <string>

#include "reports/store/regressions.h"

namespace acreplay {

// The name under which a regression's command expects its scenario.
inline constexpr const char* kRegressionScenarioName = "regression.scn";

// Ready to paste into a tracker.
std::string regression_markdown(const Regression& regression);

}  // namespace acreplay
