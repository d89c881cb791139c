#include "harness/suite/bless.h"

#include <filesystem>

#include "decoders/io/output_file.h"
#include "decoders/trace/call_text.h"
#include "harness/suite/judge.h"

namespace acreplay {
namespace {

// The expected trace is the last that a case is compared with.
const TraceCheck* check_of_expected(const CaseRun& run) {
  const TraceCheck* last = nullptr;
  for (const CaseCheck& check : run.checks) {
    if (const auto* trace = std::get_if<TraceCheck>(&check)) last = trace;
  }
  return run.plan->files.has_expected ? last : nullptr;
}

std::string why_not_overwritten(const std::string& path, const Trace& expected) {
  switch (origin_of(expected)) {
    case CaseOrigin::Retail: return path + " is a retail recording, which is never overwritten";
    case CaseOrigin::Reference: return path + " is a reference trace, which is never overwritten";
    case CaseOrigin::Blessed: return "";
    default:
      return path +
             " does not say where it comes from; if it may be replaced, begin it with '# origin: blessed'";
  }
}

// Empty if nothing stands in the way.
std::string why_refused(const CaseRun& run) {
  const Case& files = run.plan->files;
  const TraceCheck* replaced = check_of_expected(run);
  if (!run.error.empty()) return run.error;
  for (const CaseCheck& check : run.checks) {
    if (const auto* failure = std::get_if<NoTrace>(&check)) return failure->message;
    if (verdict_of(check) != Verdict::Diverged || (replaced && std::get_if<TraceCheck>(&check) == replaced))
      continue;
    return std::holds_alternative<ExpectationReport>(check) ? "an expect or forbid line does not hold"
                                                            : "it diverges from its evidence";
  }
  if (replaced != nullptr) {
    if (std::string why = why_not_overwritten(files.expected, *replaced->expected); !why.empty()) return why;
  }
  if (files.settings.known_failure) return "it is marked as a known failure in " + files.case_file;
  return run.replay && !run.replay->trace.empty() ? "" : "its trace has no call, and would prove nothing";
}

bool wants_a_trace(const CaseRun& run, bool even_with_expectations) {
  const CaseStatus status = judge_case(run).status;
  if (status == CaseStatus::Passed || status == CaseStatus::UnexpectedPass) {
    return even_with_expectations && run.origin == CaseOrigin::Expectations;
  }
  return status != CaseStatus::KnownFailure && status != CaseStatus::Skipped;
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
  const TraceCheck* check = check_of_expected(*run);
  return check == nullptr ? nullptr : &check->comparison;
}

Blessing consider_blessing(CaseRunner& runner, const CasePlan& plan, bool even_with_expectations) {
  Blessing blessing{.run = runner.run(plan)};
  if (!wants_a_trace(*blessing.run, even_with_expectations)) return blessing;
  blessing.kind = Blessing::Kind::Refused;
  blessing.why_refused = why_refused(*blessing.run);
  if (!blessing.why_refused.empty()) return blessing;

  const std::unique_ptr<CaseRun> again = runner.run(plan);
  if (!again->replay || again->replay->failure ||
      hash_of_calls(again->replay->trace) != hash_of_calls(blessing.run->replay->trace)) {
    blessing.why_refused = "two runs gave different traces; make the port deterministic";
    return blessing;
  }
  blessing.kind = plan.files.has_expected ? Blessing::Kind::Changed : Blessing::Kind::New;
  blessing.text = blessed_text(*blessing.run->replay);
  return blessing;
}

void accept_blessing(const Blessing& blessing) {
  const std::string& path = blessing.run->plan->files.expected;
  std::error_code ignored;  // Writing will say what is wrong.
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  write_file(path, blessing.text);
}

}  // namespace acreplay
