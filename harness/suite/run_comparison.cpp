#include "harness/suite/run_comparison.h"

#include "core/ids.h"

namespace acreplay::suite {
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
  // A mark of an older run may lack the last part.
  const std::string then = before.divergence ? before.divergence->mark : "",
                    now = after.divergence ? after.divergence->mark : "";
  const bool is_same =
      before.status == after.status && now.starts_with(then) && changed_conditions(before, after).empty();
  return is_same ? CaseChange::Unchanged : CaseChange::Changed;
}

}  // namespace

Verdict RunComparison::verdict() const {
  if (!(*this)[CaseChange::Broken].empty()) return Verdict::Diverged;
  return why_inconclusive().empty() ? Verdict::Match : Verdict::Inconclusive;
}

std::string RunComparison::why_inconclusive() const {
  const std::size_t added = (*this)[CaseChange::Added].size(), removed = (*this)[CaseChange::Removed].size();
  if (added == after->results.size()) return "they have no case in common";
  const bool is_part = (before->info.is_partial() && added > 0) || (after->info.is_partial() && removed > 0);
  if (is_part)
    return "one ran only a part of the suite, so this says nothing of the other cases; name two whole runs";
  return before->info.is_whole() && after->info.is_whole() ? "" : "a shard is missing; merge it first";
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

}  // namespace acreplay::suite
