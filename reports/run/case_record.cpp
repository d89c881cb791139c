#include "reports/run/case_record.h"

#include <fmt/core.h>

#include <filesystem>

#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "harness/suite/judge.h"
#include "harness/suite/new_suite.h"
#include "reports/check/capture_text.h"
#include "reports/check/comparison_text.h"
#include "reports/check/excerpt.h"
#include "reports/check/expectation_report.h"
#include "reports/check/log_in_capture_text.h"
#include "reports/check/log_text.h"
#include "reports/store/store.h"

namespace acreplay {
namespace {

// Each keeps the check's report in `result`, and returns the divergence in one line.
std::string describe_check(const NoTrace& failure, const CaseRun& /*run*/, CaseResult& result) {
  result.files[kept::kReport] = labelled_row("failed", failure.details);
  return failure.message;
}

std::string describe_check(const TraceCheck& check, const CaseRun& run, CaseResult& result) {
  const Comparison& comparison = check.comparison;
  const Explanation explanation =
      run.scenario ? explain(comparison, *check.expected, *run.replay, *run.scenario, run.plan->data)
                   : explain(comparison);
  if (!explanation.inputs.empty()) result.divergence->input_line = explanation.inputs.back().line;
  result.files[kept::kReport] = render_comparison(comparison, {}, {.explanation = explanation});
  result.files[kept::kExcerpt] =
      excerpt_json(comparison, *check.expected, run.replay->trace, explanation.numbering);
  return divergence_in_words(*comparison.first, explanation.numbering);
}

std::string describe_check(const ExpectationReport& report, const CaseRun& run, CaseResult& result) {
  result.files[kept::kReport] = expectations_text(report, *run.scenario, *run.replay, {});
  return fmt::format("'{}' does not hold: {}", report.unmet.front().text, report.unmet.front().found);
}

std::string describe_check(const CaptureCheck& check, const CaseRun& /*run*/, CaseResult& result) {
  result.files[kept::kReport] = render_capture_check(check, {});
  if (!check.total.reproduction.empty()) result.files[kept::kScenario] = check.total.reproduction;
  return check.total.differences.empty() ? check.total.port_failure.value().what : summary_of(check.total);
}

std::string describe_check(const LogCheck& check, const CaseRun& /*run*/, CaseResult& result) {
  result.files[kept::kReport] = render_log_check(check, {});
  return log_difference_in_words(check.first.value(), check.numbering);
}

std::string describe_check(const LogInCapture& check, const CaseRun& /*run*/, CaseResult& result) {
  result.files[kept::kReport] = render_log_in_capture(check, {});
  return divergence_in_words(check.comparison.first.value(), check.explanation.numbering);
}

void keep_text_file(KeptFiles& files, const char* role, const std::string& path) {
  const InputFile file(path);
  if (file.size() <= kLargestBlob / 3) files[role] = read_text(file, kLargestBlob);  // UTF-16 can grow.
}

// Of a capture, only the inputs are kept, and they hold no text.
void keep_inputs(const CaseRun& run, KeptFiles& files) {
  const Case& paths = run.plan->files;
  if (files.contains(kept::kScenario)) return;  // It states what the capture showed, and stands alone.
  if (run.scenario && kind_of(InputFile(paths.input)) == InputKind::Scenario) {
    keep_text_file(files, kept::kScenario, paths.input);
  } else if (run.scenario) {
    Scenario inputs = *run.scenario;
    std::erase_if(inputs.steps,
                  [](const Step& step) { return std::holds_alternative<Comment>(step.statement); });
    files[kept::kScenario] = scenario_text(inputs);
  }
  if (paths.has_expected) keep_text_file(files, kept::kExpected, paths.expected);
  if (paths.evidence && kind_of(InputFile(*paths.evidence)) == InputKind::Log) {
    keep_text_file(files, kept::kEvidence, *paths.evidence);
  }
  if (paths.settings.compare.rules) keep_text_file(files, kept::kRules, *paths.settings.compare.rules);
}

std::string kept_settings(const CasePlan& plan) {
  const CaseSettings& given = plan.files.settings;
  CaseSettings settings{.compare = given.compare, .object = given.object, .traced = given.traced};
  if (settings.compare.rules) settings.compare.rules = kKeptRulesName;
  const std::string& data = plan.data.path();
  settings.compare.data = data.empty() ? kBuiltInData : '"' + std::filesystem::absolute(data).string() + '"';
  return write_case_settings(settings);
}

}  // namespace

CaseResult record_case(const CaseRun& run) {
  CaseResult result = judge_case(run);
  const CaseCheck* check = deciding_check(run);
  if (check == nullptr) return result;
  const std::string words =
      std::visit([&](const auto& each) { return describe_check(each, run, result); }, *check);
  result.message = result.message.empty() ? words : result.message + " (" + words + ')';
  keep_inputs(run, result.files);
  result.files[kept::kSettings] = kept_settings(*run.plan);
  if (run.replay && !run.replay->trace.empty() && !run.replay->failure) {
    result.files[kept::kActual] = canonical_text(run.replay->trace);
  }
  return result;
}

}  // namespace acreplay
