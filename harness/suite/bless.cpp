#include "harness/suite/bless.h"

#include <filesystem>

#include "decoders/io/output_file.h"
#include "decoders/trace/call_text.h"
#include "harness/suite/case_run.h"

namespace acreplay::suite {
namespace {

const checks::Outcome* check_of_expected(const CaseRun& run) {
  const auto found =
      std::ranges::find(run.checks.outcomes, run.plan->files.expected, &checks::Outcome::evidence);
  return found == run.checks.outcomes.end() ? nullptr : &*found;
}

std::string why_not_overwritten(const std::string& path, checks::ComparedWith compared_with) {
  switch (compared_with) {
    case checks::ComparedWith::Retail: return path + " is a retail recording, which is never overwritten";
    case checks::ComparedWith::Reference: return path + " is a reference trace, which is never overwritten";
    case checks::ComparedWith::Blessed: return "";
    default:
      return path +
             " does not say where it comes from; if it may be replaced, begin it with '# origin: blessed'";
  }
}

// Empty if nothing stands in the way. A port that diverges from the built-in core may be blessed all the
// same.
std::string why_refused(const CaseRun& run) {
  const Case& files = run.plan->files;
  const checks::Outcome* replaced = check_of_expected(run);
  if (!run.error.empty()) return run.error;
  for (const checks::Outcome& outcome : run.checks.outcomes) {
    if (outcome.failure) return outcome.failure->what;
    if (!outcome.first || &outcome == replaced ||
        (outcome.compared_with == checks::ComparedWith::Core && !files.evidence))
      continue;
    return outcome.compared_with == checks::ComparedWith::Expectations
               ? "an expect or forbid line does not hold"
               : "it diverges from its evidence";
  }
  if (std::string why =
          replaced != nullptr ? why_not_overwritten(files.expected, replaced->compared_with) : "";
      !why.empty())
    return why;
  if (files.settings.known_failure) return "it is marked as a known failure in " + files.case_file;
  return run.checks.replay && !run.checks.replay->trace.empty()
             ? ""
             : "its trace has no call, and would prove nothing";
}

bool wants_a_trace(const CaseRun& run, bool even_with_expectations) {
  const CaseResult result = judge_case(run);
  if (result.status == CaseStatus::Passed || result.status == CaseStatus::UnexpectedPass) {
    return result.origin == checks::ComparedWith::Core
               ? !run.plan->files.evidence
               : even_with_expectations && result.origin == checks::ComparedWith::Expectations;
  }
  return result.status != CaseStatus::KnownFailure && result.status != CaseStatus::Skipped;
}

std::string blessed_text(const Replay& replay) {
  Trace trace = replay.trace;
  trace.origin = Origin::Blessed;
  if (!replay.unsupported.functions.empty())
    trace.declared = trace.traced().functions - replay.unsupported.functions;
  return canonical_text(trace);
}

}  // namespace

const Comparison* Blessing::comparison() const {
  const checks::Outcome* outcome = check_of_expected(run);
  return outcome == nullptr ? nullptr : &std::get<checks::TraceCheck>(outcome->details).comparison;
}

Blessing consider_blessing(checks::Checker& checker, const CasePlan& plan, bool even_with_expectations) {
  Blessing blessing{.run = run_case(checker, plan)};
  if (!wants_a_trace(blessing.run, even_with_expectations)) return blessing;
  blessing.kind = Blessing::Kind::Refused;
  blessing.why_refused = why_refused(blessing.run);
  if (!blessing.why_refused.empty()) return blessing;
  blessing.text = blessed_text(*blessing.run.checks.replay);
  const std::shared_ptr<const Replay> again = run_case(checker, plan).checks.replay;
  if (!again || again->failure || blessed_text(*again) != blessing.text) {
    blessing.why_refused = "two runs gave different traces; make the port deterministic";
    return blessing;
  }
  blessing.kind = plan.files.has_expected ? Blessing::Kind::Changed : Blessing::Kind::New;

  return blessing;
}

void accept_blessing(const Blessing& blessing) {
  const std::string& path = blessing.run.plan->files.expected;
  std::error_code ignored;  // Writing will say what is wrong.
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  write_file(path, blessing.text);
}

}  // namespace acreplay::suite
