#include "harness/suite/case_run.h"

#include <bit>
#include <chrono>
#include <mutex>

#include "decoders/io/hash.h"
#include "decoders/platform/workers.h"
#include "decoders/trace/call_hash.h"
#include "harness/checks/marks.h"
#include "harness/port/port_output.h"
#include "harness/suite/shown_poses.h"

namespace acreplay::suite {
namespace {

// "FIRST-REST" or "FIRST-REST-DETAIL", of eight hex digits each. It is written into `.case` files, and a mark
// is any beginning of it, so parts may be added but never changed.
std::string mark_of(const checks::CheckRun& checks) {
  const auto digits = [](const std::string& text) { return hash_of(text).substr(0, 8); };
  checks::MarkTexts all;
  for (const checks::Outcome& outcome : checks.outcomes) {
    const checks::MarkTexts marks = checks::mark_texts_of(outcome);
    if (&outcome == &checks.deciding()) all.first = marks.first;
    all.rest += marks.rest;
    all.detail += marks.detail;
  }
  return digits(all.first) + '-' + digits(all.rest) + (all.detail.empty() ? "" : '-' + digits(all.detail));
}

void settle_status(const CaseRun& run, CaseResult& result) {
  const auto set = [&](CaseStatus status, const std::string& message) {
    result.status = status;
    result.message = message;
  };
  const std::vector<checks::Outcome>& outcomes = run.checks.outcomes;
  if (!run.error.empty()) return set(CaseStatus::Error, run.error);
  if (outcomes.empty()) {
    return set(CaseStatus::New,
               run.plan->check.input
                   ? "it has no expected trace and no expect line; 'acreplay bless' offers a trace"
                   : "no expected trace has its name; add one, or move it away");
  }
  const checks::Outcome& deciding = run.checks.deciding();
  if (deciding.first) return set(CaseStatus::Failed, deciding.first->words);
  if (deciding.verdict() == Verdict::Inconclusive)
    return set(deciding.is_skipped ? CaseStatus::Skipped : CaseStatus::Inconclusive,
               deciding.why_not_a_match());
  const auto skipped = std::ranges::find_if(outcomes, &checks::Outcome::is_skipped);
  set(CaseStatus::Passed, skipped == outcomes.end() ? "" : "in part: " + skipped->why_inconclusive);
}

void apply_known_failure(const Case& files, CaseResult& result) {
  const std::optional<std::string>& known = files.settings.known_failure;
  if (known && result.status == CaseStatus::Passed) {
    result.status = CaseStatus::UnexpectedPass;
    result.message = "it matches now; remove known_failure from " + files.case_file;
  }
  if (!known || !result.divergence) return;
  const std::string& mark = result.divergence->mark;
  std::string words = "this is not its known failure";
  if (mark.starts_with(*known)) {
    result.status = CaseStatus::KnownFailure;
    words = files.settings.reason;
    if (*known != mark)
      result.notes.push_back(
          {Note::Kind::Assumed,
           "its mark is a short one, which other failures would also fit; the full mark is " + mark});
  } else if (mark.starts_with(known->substr(0, known->find('-')))) {
    words = mark.starts_with(known->substr(0, kShortMarkLength))
                ? words
                : "its first divergence is the known one, but the later ones have changed";
  }
  if (!words.empty()) result.message = words + " (" + result.message + ')';
}

void add_hashes(const CaseRun& run, CaseResult& result) {
  const checks::CheckPlan& plan = run.plan->check;
  const auto hash_if_readable = [&](const std::optional<std::string>& path) -> std::string {
    try {
      return path ? hash_of_file(plan.open(*path)) : "";
    } catch (const InputError&) {
      return "";  // The case has already reported it.
    }
  };
  result.input_hash = hash_if_readable(plan.input ? plan.input : plan.expected);
  if (plan.input) result.expected_hash = hash_if_readable(plan.expected);
  if (plan.evidence && plan.evidence != plan.input) {
    const std::string evidence = hash_if_readable(plan.evidence);
    result.expected_hash = plan.expected ? hash_of(result.expected_hash + evidence) : evidence;
  }
  if (run.checks.replay) result.trace_hash = hash_of_calls(run.checks.replay->trace);
}

void add_account(const checks::Outcome& outcome, CaseResult& result) {
  result.origin = std::min(result.origin, outcome.compared_with);
  for (const Note& note : outcome.notes) add_note(result.notes, note);
  if (outcome.is_skipped && find_note(outcome.notes, Note::Kind::Skipped) == nullptr)
    add_note(result.notes, {Note::Kind::Skipped, outcome.why_inconclusive, 1, "check"});
  for (const RuleUse& rule : outcome.rules) {
    if (rule.fired > 0)
      add_note(result.notes,
               {Note::Kind::LeftOut, (rule.is_known_bug ? "the known bug " : "the rule ") + rule.name,
                rule.fired, "time"});
  }
}

CaseRun run_and_examine(checks::Checker& checker, const CasePlan& plan) {
  CaseRun run = run_case(checker, plan);
  run.symptom = checks::symptom_of(plan.check, run.checks, checker.port());
  const Replay* replay = run.checks.replay.get();
  if (plan.files.settings.signoff && !plan.check.recorded && run.checks.scenario && replay != nullptr &&
      !replay->failure && !replay->skip_reason()) {
    run.poses = shown_poses_of(
        replay_with_probes(*run.checks.scenario, plan.check.data, checker.port(), plan.check.options.object),
        plan);
  }
  return run;
}

ExampleQuality example_quality_of(const checks::Outcome& outcome) {
  const auto* check = std::get_if<checks::TraceCheck>(&outcome.details);
  const std::optional<OtherLevel>& other = check != nullptr ? check->comparison.other_level : std::nullopt;
  if (other && other->level == Level::Behaviour && !other->first) return ExampleQuality::MayBeHarmless;
  if (outcome.first->rule != nullptr) return ExampleQuality::NamesItsRule;
  // A window's first difference may lie well after the call that went wrong.
  return check != nullptr && !check->comparison.expected.is_window ? ExampleQuality::ShowsTheCall
                                                                   : ExampleQuality::ShowsTheEffect;
}

// Each call counts once, and once more for each of its fields that the tested side has.
std::uint64_t values_compared_in(const checks::Outcome& outcome) {
  const auto* check = std::get_if<checks::TraceCheck>(&outcome.details);
  if (check == nullptr || outcome.compared == 0) return outcome.compared;
  std::uint64_t values = 0;
  for (const Trace::Entry& entry : check->expected->entries()) {
    const Trace::Shape& shape = check->expected->shapes()[entry.shape];
    if (!outcome.lacking.functions.has(shape.function))
      values += 1U + static_cast<unsigned>(
                         std::popcount(shape.fields & ~outcome.lacking.fields.of(shape.function)));
  }
  return values;
}

}  // namespace

CaseRun run_case(checks::Checker& checker, const CasePlan& plan) {
  const auto start = std::chrono::steady_clock::now();
  CaseRun run{&plan};
  try {
    run.checks =
        checker.run(plan.check, {[&](const std::string& warning) { run.warnings.push_back(warning); }});
  } catch (const InputError& error) {
    run.error = error.what();
  }
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return run;
}

void run_cases(std::span<const CasePlan> plans, const port::EngineOptions& tested, unsigned jobs,
               const std::function<void(std::size_t index, const CaseRun& run)>& take) {
  std::mutex mutex;
  FieldSet printed;
  std::map<std::size_t, FieldSet> lacking;
  share_work(plans.size(), jobs, [&] {
    return [&, checker = checks::Checker(tested)](std::size_t index) mutable {
      const CaseRun run = run_and_examine(checker, plans[index]);
      take(index, run);
      const Replay* replay = run.checks.replay.get();
      if (replay == nullptr || !replay->trace.is_program_output || replay->failure) return;
      const std::lock_guard lock(mutex);
      printed.add(replay->trace.fields_shown());
      if (const FieldSet never = port::fields_never_printed(*replay); !never.empty()) lacking[index] = never;
    };
  });
  checks::Checker checker(tested);
  for (const auto& [index, fields] : lacking) {
    const auto is_printed = [&, own = &fields](const FunctionInfo& each) {
      return (own->of(each.function) & printed.of(each.function)) != 0;
    };
    if (std::ranges::none_of(kFunctions, is_printed)) continue;
    CasePlan plan = plans[index];
    plan.check.printed_elsewhere = printed;
    take(index, run_and_examine(checker, plan));
  }
}

CaseResult judge_case(const CaseRun& run) {
  const Case& files = run.plan->files;
  CaseResult result{.name = files.name,
                    .file = files.input,
                    .level = std::string(name_of(run.plan->check.options.level)),
                    .compared = run.checks.total(&checks::Outcome::compared),
                    .edits = run.checks.total(&checks::Outcome::edits),
                    .seconds = run.seconds,
                    .from_capture = run.checks.from_capture,
                    .wants_signoff = files.settings.signoff,
                    .signoff = files.settings.signoff ? SignOffState::Missing : SignOffState::NotWanted,
                    .poses = run.poses};
  for (const checks::Outcome& outcome : run.checks.outcomes) {
    add_account(outcome, result);
    result.values_compared += values_compared_in(outcome);
  }
  settle_status(run, result);
  if (run.checks.verdict() == Verdict::Diverged) {
    const checks::FirstDifference& first = *run.checks.deciding().first;
    result.divergence = {
        first.cause,    first.cause,  mark_of(run.checks), first.input_line,
        first.expected, first.actual, first.cause,         example_quality_of(run.checks.deciding())};
  }
  apply_known_failure(files, result);
  add_hashes(run, result);
  return result;
}

}  // namespace acreplay::suite
