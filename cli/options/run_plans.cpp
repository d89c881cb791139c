#include "cli/options/run_plans.h"

#include <fmt/format.h>

#include <atomic>

#include "cli/console.h"
#include "cli/progress.h"
#include "decoders/io/text.h"
#include "harness/suite/causes.h"
#include "harness/suite/run_info.h"
#include "reports/run/case_record.h"

namespace acreplay::cli::inline options {

void run_plans(suite::SuiteRun& run, std::span<const suite::CasePlan> plans, const PlanRunning& how) {
  struct Aside {
    std::vector<std::string> warnings, unused_settings;
    std::vector<RuleUse> rules;
  };
  std::vector<Aside> asides(plans.size());
  std::vector<checks::Symptom> symptoms(plans.size());
  run.results.resize(plans.size());
  std::atomic<std::uint64_t> done = 0;
  ProgressBar bar("running " + counted(plans.size(), "case"));
  suite::run_cases(plans, how.tested, how.jobs, [&](std::size_t index, const suite::CaseRun& each) {
    suite::CaseResult& result = run.results[index] = run_report::record_case(each, how.for_the_store);
    result.shard = run.info.shards.begin()->first;
    const bool passed = result.status == suite::CaseStatus::Passed;
    if (!passed) result.command = how.command_for(plans[index]);
    // Nobody can mend what is odd in the built-in suite's own files.
    const bool is_quiet = how.is_built_in && (passed || result.status == suite::CaseStatus::Skipped);
    asides[index] = {is_quiet ? std::vector<std::string>() : each.warnings, each.checks.unused_settings};
    for (const checks::Outcome& outcome : each.checks.outcomes)
      add_rule_uses(asides[index].rules, outcome.rules);
    symptoms[index] = each.symptom;
    if (how.see) how.see(index, each);
    bar.update(std::min<std::uint64_t>(++done, plans.size()), plans.size());
  });
  bar.wipe();
  // Two folders of traces come with no inputs, so their causes are the signatures.
  if (run.info.kind == "run") suite::assign_causes(symptoms, run.results);
  run.info.seconds = static_cast<double>(suite::now_in_millis() - run.info.started) / 1000;

  std::map<std::string, std::vector<std::size_t>> unused;
  for (std::size_t index = 0; index < plans.size(); ++index) {
    std::ranges::for_each(asides[index].warnings, warn);
    add_rule_uses(run.rules, asides[index].rules);
    for (const std::string& warning : asides[index].unused_settings) unused[warning].push_back(index);
  }
  for (const auto& [warning, cases] : unused) {
    warn(fmt::format("in {}{}, {}", plans[cases.front()].files.name,
                     cases.size() > 1 ? " and " + counted(cases.size() - 1, "more case") : "", warning));
  }
}

ExitCode exit_code_of(const suite::SuiteRun& run) {
  if (run.share_is_empty) return ExitCode::Ok;
  return suite::count_cases(run)[suite::CaseStatus::Error] > 0 ? ExitCode::CouldNotRun
                                                               : exit_code(run.verdict());
}

}  // namespace acreplay::cli::inline options
