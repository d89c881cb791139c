// The verdict on a scenario's `expect` and `forbid` lines.
#pragma once

#include <string>

#include "harness/checks/expect/expectations.h"
#include "reports/text/style.h"

namespace acreplay {

// The rows that explain one unmet line.
std::string unmet_rows(const UnmetExpectation& unmet, const ScenarioSource& source);

// Both take a port's failure into account, as does the verdict.
std::string expectations_text(const ExpectationReport& report, const Scenario& scenario, const Replay& replay,
                              const TerminalStyle& style);
std::string expectations_json(const ExpectationReport& report, const Replay& replay);

inline Verdict verdict_of(const ExpectationReport& report, const Replay& replay) {
  return replay.failure ? Verdict::Diverged : report.verdict();
}

}  // namespace acreplay
