// Runs and the store's contents, for a terminal.
#pragma once

#include <span>
#include <string>

#include "harness/suite/run_comparison.h"
#include "reports/store/regressions.h"
#include "reports/store/runs.h"
#include "reports/text/style.h"

namespace acreplay::run_report {

// The causes, whatever else needs a look, and the summary. In brief, a run with failures fits one screen, and
// only its largest cause has an example. `every_case` adds a line for each case.
std::string render_run(const suite::SuiteRun& run, const TerminalStyle& style, Length length,
                       bool every_case = false);

// One case, with its kept report.
std::string render_case(const suite::SuiteRun& run, const suite::CaseResult& result,
                        const TerminalStyle& style);

struct ListedRun {
  suite::RunInfo info;
  suite::CaseCounts counts;
  Verdict verdict;
};

std::string render_run_list(std::span<const ListedRun> runs, const TerminalStyle& style);
std::string render_regression_list(std::span<const store::Regression> regressions,
                                   const TerminalStyle& style);
std::string render_run_comparison(const suite::RunComparison& comparison, const TerminalStyle& style);
std::string render_history(const store::CaseHistory& history, const TerminalStyle& style);

}  // namespace acreplay::run_report
