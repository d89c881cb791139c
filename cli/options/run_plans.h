// Many cases, as `run` and `diff DIR DIR` have them.
#pragma once

#include "cli/command_line.h"
#include "harness/suite/case_run.h"

namespace acreplay::cli::inline options {

struct PlanRunning {
  port::EngineOptions tested;
  unsigned jobs = 0;  // 0 is one for each processor.
  bool for_the_store = false;
  bool is_built_in = false;  // What that suite's files are like is nothing that a user could mend.
  std::function<std::string(const suite::CasePlan&)> command_for;  // What runs one case again.
  std::function<void(std::size_t index, const suite::CaseRun&)>
      see;  // May be empty. Called from several threads.
};

// Fills in the run's results, and then gives their warnings.
void run_plans(suite::SuiteRun& run, std::span<const suite::CasePlan> plans, const PlanRunning& how);

// That of its verdict, unless a case could not be read.
ExitCode exit_code_of(const suite::SuiteRun& run);

}  // namespace acreplay::cli::inline options
