// Runs and the store's contents as JSON: each is one object, and a line end. docs/reference/json.md lists the
// keys.
#pragma once

#include <span>
#include <string>

#include "reports/run/terminal.h"
#include "reports/store/upkeep.h"

namespace acreplay::run_report {

std::string run_json(const suite::SuiteRun& run);
// With the keys of `diff DIR DIR` too. `checks` has each case's checks_json().
std::string folder_diff_json(const suite::SuiteRun& run, std::span<const std::string> checks);
std::string case_json(const suite::SuiteRun& run, const suite::CaseResult& result);
std::string run_list_json(std::span<const ListedRun> runs, std::span<const store::Regression> regressions);
std::string run_comparison_json(const suite::RunComparison& comparison);
std::string history_json(const store::CaseHistory& history);

struct FiledRegression {
  store::Regression regression;
  bool is_new;
};

std::string filed_json(std::span<const FiledRegression> filed);
std::string merge_json(const store::MergeSummary& summary);
std::string prune_json(const store::PruneSummary& summary);

}  // namespace acreplay::run_report
