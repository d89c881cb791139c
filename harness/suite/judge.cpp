#include "harness/suite/judge.h"

#include <fmt/core.h>

#include "decoders/trace/call_text.h"
#include "harness/suite/fingerprint.h"
#include "harness/suite/hash.h"

namespace acreplay {
namespace {

// What every kind of check comes to.
struct CheckTally {
  Verdict verdict = Verdict::Diverged;
  std::uint64_t compared = 0;
  std::uint64_t edits = 0;
  std::string why_inconclusive;
  bool is_skipped = false;
};

CheckTally tally_of(const NoTrace& /*failure*/) { return {}; }

CheckTally tally_of(const Comparison& found) {
  const bool port_lacks_it = std::ranges::count(found.notes, Note::Kind::Skipped, &Note::kind) > 0;
  return {found.verdict, found.compared, found.edits, found.why_inconclusive, port_lacks_it};
}

CheckTally tally_of(const TraceCheck& check) { return tally_of(check.comparison); }
CheckTally tally_of(const LogInCapture& check) { return tally_of(check.comparison); }

CheckTally tally_of(const ExpectationReport& report) {
  return {report.verdict(), report.held + report.unmet.size(), report.unmet.size(),
          "the port lacks what its expect lines need", true};
}

CheckTally tally_of(const CaptureCheck& check) {
  return {check.verdict(), check.total.compared(), check.total.differing(), check.total.why_inconclusive(),
          check.total.skip_reason.has_value()};
}

CheckTally tally_of(const LogCheck& check) {
  return {check.verdict, check.compared(), check.differing, "no line of the log could be compared"};
}

CheckTally tally_of_check(const CaseCheck& check) {
  return std::visit([](const auto& each) { return tally_of(each); }, check);
}

DivergentCall divergent_call(const std::optional<PlacedCall>& placed) {
  return placed ? DivergentCall{placed->call.line, call_text(placed->call)} : DivergentCall{};
}

CaseDivergence from_divergence(const Divergence& first) {
  return {.cause = first.signature(),
          .expected = divergent_call(first.expected),
          .actual = divergent_call(first.actual)};
}

CaseDivergence divergence_of(const NoTrace& failure) { return {.cause = failure.cause}; }
CaseDivergence divergence_of(const TraceCheck& check) {
  return from_divergence(check.comparison.first.value());
}
CaseDivergence divergence_of(const LogInCapture& check) {
  return from_divergence(check.comparison.first.value());
}
CaseDivergence divergence_of(const LogCheck& check) {
  return from_divergence(check.first.value().as_divergence());
}

CaseDivergence divergence_of(const ExpectationReport& report) {
  const UnmetExpectation& first = report.unmet.front();
  return {.cause = first.signature(),
          .input_line = first.line,
          .expected = {first.line, first.text},
          .actual = {0, first.found}};
}

CaseDivergence divergence_of(const CaptureCheck& check) {
  if (check.total.differences.empty()) return {.cause = check.total.port_failure.value().signature()};
  const EvidenceDifference& first = check.total.differences.front();
  std::string fields;
  for (const std::string_view name : field_names(Function::Interp, first.fields))
    fields += ' ' + std::string(name);
  return {.cause = fmt::format("{} differs:{}", name_of(first.question.kind),
                               fields.empty() ? " no single Interp" : fields),
          .input_line = first.question.frame,
          .expected = {first.question.frame, call_text(first.expected)},
          .actual = {0, first.actual ? call_text(*first.actual) : ""}};
}

// A check that could compare nothing keeps the others from making a pass, unless the port declined it.
void settle_status(const CaseRun& run, CaseResult& result) {
  Verdict verdict = Verdict::Inconclusive;
  std::string doubt, skip_reason = run.skip_reason;
  for (const CaseCheck& check : run.checks) {
    const CheckTally tally = tally_of_check(check);
    verdict = combine(verdict, tally.verdict);
    result.compared += tally.compared;
    result.edits += tally.edits;
    if (tally.verdict == Verdict::Inconclusive)
      (tally.is_skipped ? skip_reason : doubt) = tally.why_inconclusive;
  }
  const auto set = [&](CaseStatus status, const std::string& message) {
    result.status = status;
    result.message = message;
  };
  if (!run.error.empty()) return set(CaseStatus::Error, run.error);
  if (verdict == Verdict::Diverged) return set(CaseStatus::Failed, "");
  if (!doubt.empty()) return set(CaseStatus::Inconclusive, doubt);
  if (verdict == Verdict::Match)
    return set(CaseStatus::Passed, skip_reason.empty() ? "" : "in part: " + skip_reason);
  if (!skip_reason.empty()) return set(CaseStatus::Skipped, skip_reason);
  set(CaseStatus::New, "it has no expected trace and no expect line; 'acreplay bless' offers a trace");
}

void apply_known_failure(const Case& files, CaseResult& result) {
  const std::optional<std::string>& mark = files.settings.known_failure;
  if (!mark) return;
  if (result.status == CaseStatus::Passed) {
    result.status = CaseStatus::UnexpectedPass;
    result.message = "it matches now; remove known_failure from " + files.case_file;
  } else if (result.divergence && result.divergence->fingerprint.starts_with(*mark)) {
    result.status = CaseStatus::KnownFailure;
    result.message = files.settings.reason;
  } else if (result.divergence) {
    const bool begins_alike = result.divergence->fingerprint.starts_with(mark->substr(0, mark->find('-')));
    result.message = begins_alike ? "it begins as its known failure does, but what follows has changed"
                                  : "this is not its known failure";
  }
}

std::string hash_if_readable(const std::string& path) {
  try {
    return hash_of_file(InputFile(path));
  } catch (const InputError&) {
    return "";  // The case has already reported it.
  }
}

void add_hashes(const CaseRun& run, CaseResult& result) {
  const Case& files = run.plan->files;
  result.input_hash = hash_if_readable(files.input);
  if (files.has_expected) result.expected_hash = hash_if_readable(files.expected);
  if (files.evidence && *files.evidence != files.input) {
    const std::string evidence = hash_if_readable(*files.evidence);
    result.expected_hash = files.has_expected ? hash_of(result.expected_hash + evidence) : evidence;
  }
  if (run.replay) result.trace_hash = hash_of_calls(run.replay->trace);
}

}  // namespace

Verdict verdict_of(const CaseCheck& check) { return tally_of_check(check).verdict; }

const CaseCheck* deciding_check(const CaseRun& run) {
  const auto found = std::ranges::find(run.checks, Verdict::Diverged, verdict_of);
  return found == run.checks.end() ? nullptr : &*found;
}

CaseResult judge_case(const CaseRun& run) {
  const Case& files = run.plan->files;
  CaseResult result{.name = files.name,
                    .file = files.input,
                    .origin = run.origin,
                    .level = std::string(name_of(run.plan->options.level)),
                    .seconds = run.seconds,
                    .from_capture = run.from_capture,
                    .wants_signoff = files.settings.signoff,
                    .signoff = files.settings.signoff ? SignOffState::Missing : SignOffState::NotWanted};
  settle_status(run, result);
  if (const CaseCheck* check = deciding_check(run)) {
    result.divergence = std::visit([](const auto& each) { return divergence_of(each); }, *check);
    result.divergence->title = result.divergence->cause;
    result.divergence->fingerprint = fingerprint_of(run, *check);
  }
  apply_known_failure(files, result);
  add_hashes(run, result);
  return result;
}

std::string hash_of_calls(const Trace& trace) {
  std::vector<std::uint32_t> words;
  words.reserve(trace.size() * 8);
  for (const Trace::Entry& entry : trace.entries()) {
    words.insert(words.end(), {raw(trace.shapes()[entry.shape].function), entry.object, entry.tick});
    const std::span<const std::uint32_t> fields = trace.field_bits(entry.shape);
    words.insert(words.end(), fields.begin(), fields.end());
  }
  return hash_of({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)});
}

}  // namespace acreplay
