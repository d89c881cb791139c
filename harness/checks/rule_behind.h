// The rule of retail's that a divergence breaks. Each gives null where that cannot be told.
#pragma once

#include "harness/catalogue/catalogue.h"
#include "harness/checks/capture/findings.h"
#include "harness/checks/expect/expectations.h"
#include "harness/diff/compare.h"

namespace acreplay::checks {

// `scenario` is null if the inputs are not known.
const catalogue::RetailRule* rule_behind(const Divergence& first, const Trace& expected, const Trace& actual,
                                         const Scenario* scenario, const GameData& data);

// These two run the built-in core beside a port, to see where their calls part.
const catalogue::RetailRule* rule_behind(const expect::ExpectationReport& report, const Scenario& scenario,
                                         const Replay& tested, const GameData& data);
const catalogue::RetailRule* rule_behind(const capture_check::Findings& found, Engine* port,
                                         const GameData& data);

}  // namespace acreplay::checks
