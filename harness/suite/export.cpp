#include "harness/suite/export.h"

namespace acreplay::suite {

Exported export_cases(std::span<const CasePlan> plans, const std::string& folder, Entry entry,
                      bool has_land) {
  Exported exported;
  port::ExportFolder files(folder, entry, has_land);
  checks::Checker checker({});
  for (const CasePlan& plan : plans) {
    port::ExportingEngine exporter(files, plan.files.name);
    checks::CheckPlan check = plan.check;
    check.exporter = &exporter;
    const checks::CheckRun run = checker.run(check);
    const bool lacks_land = run.is_on_land && !has_land && run.verdict() == Verdict::Inconclusive;
    if (std::exchange(exported.scenarios, files.files()) < files.files()) {
      ++exported.cases;
    } else if (lacks_land) {
      ++exported.need_land;
    } else {
      exported.left_out.push_back(plan.files.name + ": " +
                                  (run.outcomes.empty() ? "it has no input"
                                   : run.deciding().compared_with == checks::ComparedWith::SenderRules
                                       ? "an audit needs no port"
                                       : run.deciding().why_not_a_match()));
    }
  }
  return exported;
}

}  // namespace acreplay::suite
