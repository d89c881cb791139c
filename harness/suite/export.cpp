#include "harness/suite/export.h"

namespace acreplay::suite {

Exported export_cases(std::span<const CasePlan> plans, const std::string& folder, Entry entry) {
  Exported exported;
  port::ExportFolder files(folder, entry);
  checks::Checker checker({});
  for (const CasePlan& plan : plans) {
    port::ExportingEngine exporter(files, plan.files.name);
    checks::CheckPlan check = plan.check;
    check.exporter = &exporter;
    const checks::CheckRun run = checker.run(check);
    if (std::exchange(exported.scenarios, files.files()) < files.files()) {
      ++exported.cases;
    } else {
      exported.left_out.push_back(plan.files.name + ": " +
                                  (run.outcomes.empty() ? "it has no input"
                                   : run.deciding().basis == checks::Basis::SenderRules
                                       ? "an audit needs no port"
                                       : run.deciding().why_not_a_match()));
    }
  }
  return exported;
}

}  // namespace acreplay::suite
