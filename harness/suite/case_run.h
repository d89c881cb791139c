// Runs one case, or many at once, and gives each its status.
#pragma once

#include "harness/checks/symptom.h"
#include "harness/suite/case_plan.h"
#include "harness/suite/results.h"

namespace acreplay::suite {

// All that came of one case.
struct CaseRun {
  const CasePlan* plan;
  checks::CheckRun checks;
  std::string error;  // One of its files could not be read.
  std::vector<std::string> warnings;
  double seconds = 0;
  checks::Symptom symptom;  // Only from run_cases(), as is the next.
  ShownPoses poses;
};

// Bad input does not throw: it is the run's `error`.
CaseRun run_case(checks::Checker& checker, const CasePlan& plan);

// Hands each run, with its case's index, to `take`, from up to `jobs` threads at once. A case in which the
// tested side lacks a field that it prints in another is run and handed over once more, knowing that.
void run_cases(std::span<const CasePlan> plans, const port::EngineOptions& tested, unsigned jobs,
               const std::function<void(std::size_t index, const CaseRun& run)>& take);

// All but the kept files, which are renderings.
CaseResult judge_case(const CaseRun& run);

}  // namespace acreplay::suite
