#include "reports/run/case_record.h"

#include <filesystem>

#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "harness/suite/limits_of_run.h"
#include "harness/suite/new_suite.h"
#include "reports/check/check_report.h"
#include "reports/check/excerpt.h"
#include "reports/store/store.h"

namespace acreplay {
namespace {

// Of a capture, only the inputs are kept, and they hold no text.
void keep_inputs(const CaseRun& run, KeptFiles& files) {
  const CheckPlan& plan = run.plan->check;
  const auto keep = [&](const char* role, const std::optional<std::string>& path) {
    if (!path) return;
    const InputFile file = plan.open(*path);
    // UTF-16 can grow.
    if (file.size() <= kLargestBlob / 3) files[role] = read_text(file, kLargestBlob);
  };
  const auto* capture = std::get_if<CaptureCheck>(&run.checks.deciding().details);
  if (capture != nullptr && !capture->total.reproduction.empty()) {
    files[kept::kScenario] =
        capture->total.reproduction;  // It states what the capture showed, and stands alone.
    return;
  }
  if (run.checks.scenario && kind_of(plan.open(*plan.input)) == InputKind::Scenario) {
    keep(kept::kScenario, plan.input);
  } else if (run.checks.scenario) {
    Scenario inputs = *run.checks.scenario;
    std::erase_if(inputs.steps,
                  [](const Step& step) { return std::holds_alternative<Comment>(step.statement); });
    files[kept::kScenario] = scenario_text(inputs);
  }
  keep(plan.input ? kept::kExpected : kept::kEvidence, plan.expected);
  if (plan.evidence && kind_of(plan.open(*plan.evidence)) != InputKind::Capture)
    keep(kept::kEvidence, plan.evidence);
  keep(kept::kRules, plan.settings.rules);
  keep(kept::kPatterns, plan.settings.patterns);
}

std::string kept_settings(const CheckPlan& plan) {
  Settings settings = plan.settings;
  settings.client = settings.port = settings.port_timeout = std::nullopt;
  if (settings.rules) settings.rules = kKeptRulesName;
  if (settings.patterns) settings.patterns = kKeptPatternsName;
  const std::string& data = plan.data.path();
  settings.data = data.empty() ? kBuiltInData : '"' + std::filesystem::absolute(data).string() + '"';
  return write_case_settings({.compare = settings});
}

}  // namespace

CaseResult record_case(const CaseRun& run, bool for_the_store) {
  CaseResult result = judge_case(run);
  if (const std::string limits = for_the_store ? limits_of(run) : ""; !limits.empty())
    result.files[kept::kLimits] = limits;
  if (!result.divergence) return result;
  const Outcome& outcome = run.checks.deciding();
  result.files[kept::kReport] = render_outcome(outcome);
  if (!for_the_store) return result;

  keep_inputs(run, result.files);
  result.files[kept::kSettings] = kept_settings(run.plan->check);
  if (outcome.failure) return result;
  if (const auto* check = std::get_if<TraceCheck>(&outcome.details))
    result.files[kept::kExcerpt] =
        excerpt_json(check->comparison, *check->expected, *check->actual, check->explanation.numbering);
  if (run.checks.replay && !run.checks.replay->trace.empty())
    result.files[kept::kActual] = canonical_text(run.checks.replay->trace);
  return result;
}

}  // namespace acreplay
