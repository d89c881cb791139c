#include "harness/suite/run_comparison.h"

#include "core/ids.h"

namespace acreplay {
namespace {

// What else differs than the build, and so may be the real reason for a change.
std::string changed_conditions(const CaseResult& before, const CaseResult& after) {
  std::string note;
  const auto add = [&](bool differs, std::string_view what) {
    if (differs) note += (note.empty() ? "" : "; ") + std::string(what);
  };
  add(before.input_hash != after.input_hash, "its input changed");
  add(before.expected_hash != after.expected_hash, "its expected trace changed");
  add(before.level != after.level, "its level changed");
  return note;
}

CaseChange change_between(const CaseResult& before, const CaseResult& after) {
  const bool matched = before.verdict() == Verdict::Match, matches = after.verdict() == Verdict::Match;
  const auto was_tried = [](const CaseResult& result) {
    return result.status != CaseStatus::Skipped && result.status != CaseStatus::New;
  };
  if (matched && !matches && was_tried(after)) return CaseChange::Broken;
  if (!matched && matches && was_tried(before)) return CaseChange::Mended;
  const auto fingerprint = [](const CaseResult& result) {
    return result.divergence ? result.divergence->fingerprint : "";
  };
  const bool is_same = before.status == after.status && fingerprint(before) == fingerprint(after) &&
                       changed_conditions(before, after).empty();
  return is_same ? CaseChange::Unchanged : CaseChange::Changed;
}

}  // namespace

Verdict RunComparison::verdict() const {
  if (!(*this)[CaseChange::Broken].empty()) return Verdict::Diverged;
  return (*this)[CaseChange::Added].size() == after->results.size() ? Verdict::Inconclusive : Verdict::Match;
}

RunComparison compare_runs(const SuiteRun& before, const SuiteRun& after) {
  RunComparison comparison{&before, &after};
  for (const CaseResult& now : after.results) {
    const CaseResult* then = before.find(now.name);
    const CaseChange change = then == nullptr ? CaseChange::Added : change_between(*then, now);
    comparison.cases[raw(change)].push_back(
        {then, &now, then == nullptr ? "" : changed_conditions(*then, now)});
  }
  for (const CaseResult& then : before.results) {
    if (after.find(then.name) == nullptr)
      comparison.cases[raw(CaseChange::Removed)].push_back({&then, nullptr});
  }
  return comparison;
}

}  // namespace acreplay
