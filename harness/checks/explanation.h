// What led to a divergence. For the rule that it breaks, see rule_behind.h.
#pragma once

#include <string>

#include "core/motion.h"
#include "harness/diff/compare.h"

namespace acreplay::checks {

// With no input known there is at most a hint.
Explanation explain(const Comparison& comparison);

// `comparison` is of `expected` with the trace of `actual`, which is a run of `scenario`. Runs the built-in
// core.
Explanation explain(const Comparison& comparison, const Trace& expected, const Replay& actual,
                    const Scenario& scenario, const GameData& data);

}  // namespace acreplay::checks
