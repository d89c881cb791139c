#include "reports/run/case_record.h"

#include <filesystem>

#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "harness/engine/game_land.h"
#include "harness/suite/limits_of_run.h"
#include "harness/suite/new_suite.h"
#include "reports/check/brief.h"
#include "reports/check/check_report.h"
#include "reports/check/excerpt.h"
#include "reports/store/store.h"

namespace acreplay::run_report {
namespace {

// Of a capture, only the inputs are kept, and they hold no text.
void keep_inputs(const suite::CaseRun& run, suite::KeptFiles& files) {
  const checks::CheckPlan& plan = run.plan->check;
  const auto keep = [&](const char* role, const std::optional<std::string>& path) {
    if (!path) return;
    const InputFile file = plan.open(*path);
    // UTF-16 can grow.
    if (file.size() <= store::kLargestBlob / 3) files[role] = read_text(file, store::kLargestBlob);
  };
  keep(suite::kept::kObjects, plan.settings.objects);
  if (const auto* table = std::get_if<transitions::TableCheck>(&run.checks.deciding().details);
      table && !table->differences.empty()) {
    files[suite::kept::kTransitions] = table->differing_rows_text();
    return;
  }
  const auto* capture = std::get_if<capture_check::CaptureCheck>(&run.checks.deciding().details);
  if (const std::string alone = capture != nullptr ? capture->total.first_reproduction() : "";
      !alone.empty()) {
    files[suite::kept::kScenario] = alone;
    return;
  }
  if (capture != nullptr && !capture->total.ground.misses.empty()) {
    files[suite::kept::kTransitions] =
        tables::table_text({.rows = {capture->total.ground.misses.front().row}}, "");
    return;
  }
  if (plan.input && kind_of(plan.open(*plan.input)) == InputKind::Transitions)
    return keep(suite::kept::kTransitions, plan.input);
  if (run.checks.scenario && kind_of(plan.open(*plan.input)) == InputKind::Scenario) {
    keep(suite::kept::kScenario, plan.input);
  } else if (run.checks.scenario) {
    Scenario inputs = *run.checks.scenario;
    std::erase_if(inputs.steps,
                  [](const Step& step) { return std::holds_alternative<Comment>(step.statement); });
    files[suite::kept::kScenario] = scenario_text(inputs);
  }
  keep(plan.input ? suite::kept::kExpected : suite::kept::kEvidence, plan.expected);
  if (plan.evidence && kind_of(plan.open(*plan.evidence)) != InputKind::Capture)
    keep(suite::kept::kEvidence, plan.evidence);
  keep(suite::kept::kRules, plan.settings.rules);
  keep(suite::kept::kPatterns, plan.settings.patterns);
}

std::string kept_settings(const checks::CheckPlan& plan) {
  checks::Settings settings = plan.settings;
  settings.client = settings.port = settings.port_timeout = std::nullopt;
  // What is kept of a capture is a scenario.
  settings.evidence.clear();
  settings.allow.clear();
  settings.side.reset();
  settings.audit = settings.strict = false;
  if (settings.rules) settings.rules = suite::kKeptRulesName;
  if (settings.patterns) settings.patterns = suite::kKeptPatternsName;
  if (settings.objects) settings.objects = suite::kKeptObjectsName;
  settings.movers.clear();
  const auto in_full = [](const std::string& path) {
    return path.empty() ? checks::kBuiltInData : '"' + std::filesystem::absolute(path).string() + '"';
  };
  const GameLand* land = plan.data.land().get();
  settings.data =
      in_full(plan.data.path().empty() && land != nullptr ? land->files().portal_dat : plan.data.path());
  if (land != nullptr) settings.land = in_full(land->files().cell_dat);
  return suite::write_case_settings({.compare = settings});
}

}  // namespace

suite::CaseResult record_case(const suite::CaseRun& run, bool for_the_store) {
  suite::CaseResult result = suite::judge_case(run);
  if (const std::string limits = for_the_store ? suite::limits_of(run) : ""; !limits.empty())
    result.files[suite::kept::kLimits] = limits;
  if (!result.divergence) return result;
  const checks::Outcome& outcome = run.checks.deciding();
  result.files[suite::kept::kReport] = check_report::render_outcome(outcome);
  const check_report::Brief brief = check_report::brief_of(outcome, {});
  result.files[suite::kept::kBrief] = brief.headline + '\n' + brief.rows;
  if (!for_the_store) return result;

  keep_inputs(run, result.files);
  result.files[suite::kept::kSettings] = kept_settings(run.plan->check);
  if (outcome.failure) return result;
  if (const auto* check = std::get_if<checks::TraceCheck>(&outcome.details))
    result.files[suite::kept::kExcerpt] = check_report::excerpt_json(
        check->comparison, *check->expected, *check->actual, check->explanation.numbering);
  if (run.checks.replay && !run.checks.replay->trace.empty())
    result.files[suite::kept::kActual] = canonical_text(run.checks.replay->trace);
  return result;
}

}  // namespace acreplay::run_report
