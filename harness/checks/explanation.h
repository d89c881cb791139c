// What led to a divergence, and what may have caused it.
#pragma once

#include <string>

#include "core/motion.h"
#include "harness/diff/compare.h"

namespace acreplay::checks {

// With no input known there is only a hint.
Explanation explain(const Comparison& comparison);

// `comparison` is of `expected` with the trace of `actual`, which is a run of `scenario`. Runs the built-in
// core.
Explanation explain(const Comparison& comparison, const Trace& expected, const Replay& actual,
                    const Scenario& scenario, const GameData& data);

// A guess at the mistake behind a divergence, from those that ports are known to make. Empty if none fits.
std::string hint_for(const Divergence& divergence);

}  // namespace acreplay::checks
