#include "harness/suite/results.h"

#include <algorithm>

#include "core/ids.h"

namespace acreplay::suite {

std::string_view name_of(CaseStatus status) { return kCaseStatusNames[raw(status)]; }
std::string_view name_of(SignOffState state) { return kSignOffStateNames[raw(state)]; }

Verdict CaseResult::verdict() const {
  if (status == CaseStatus::Passed || status == CaseStatus::UnexpectedPass) return Verdict::Match;
  if (status == CaseStatus::Failed || status == CaseStatus::KnownFailure) return Verdict::Diverged;
  return Verdict::Inconclusive;
}

bool CaseResult::is_acceptable() const {
  return status == CaseStatus::Passed || status == CaseStatus::KnownFailure || status == CaseStatus::Skipped;
}

std::string CaseResult::signoff_words() const {
  if (!wants_signoff) return "";
  std::string words(name_of(signoff));
  if (!reviewer) return words;
  if (signoff == SignOffState::Stale)
    return words + ": " + reviewer->who + " approved it, but " + reviewer->caveat;
  words += " by " + reviewer->who;
  if (!reviewer->caveat.empty()) words += " (" + reviewer->caveat + ')';
  return reviewer->note.empty() ? words : words + ": " + reviewer->note;
}

std::string_view CaseResult::folder() const {
  const std::size_t slash = name.rfind('/');
  return std::string_view(name).substr(0, slash == std::string::npos ? 0 : slash);
}

std::string_view CaseResult::short_name() const { return std::string_view(name).substr(name.rfind('/') + 1); }

std::string RunInfo::build() const {
  if (!label.empty()) return label;
  return commit.empty() ? "run " + std::to_string(id) : short_commit();
}

std::string RunInfo::subject() const {
  if (!recorded.empty()) return (kind == "run" ? "the traces in " : "") + recorded;
  return port.empty() ? "the built-in core" : "port '" + port + "'";
}

const CaseResult* SuiteRun::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(results, name, std::less<>(), &CaseResult::name);
  return found != results.end() && found->name == name ? &*found : nullptr;
}

bool SuiteRun::lacks_signoff(const CaseResult& result) const {
  return requires_signoff && result.wants_signoff && result.signoff != SignOffState::Approved;
}

bool SuiteRun::is_of_audits() const {
  return !results.empty() && std::ranges::all_of(results, [](const CaseResult& each) {
    return each.origin == checks::ComparedWith::SenderRules;
  });
}

bool SuiteRun::has_failures() const {
  return std::ranges::any_of(results, [](const CaseResult& each) {
    return each.status == CaseStatus::Failed || each.status == CaseStatus::UnexpectedPass;
  });
}

Verdict SuiteRun::verdict() const {
  if (has_failures() || std::ranges::any_of(results, std::bind_front(&SuiteRun::lacks_signoff, this)))
    return Verdict::Diverged;
  const bool compared = std::ranges::any_of(
      results, [](const CaseResult& each) { return each.verdict() != Verdict::Inconclusive; });
  return compared && !lacks_shards() && std::ranges::all_of(results, &CaseResult::is_acceptable)
             ? Verdict::Match
             : Verdict::Inconclusive;
}

std::vector<Note> SuiteRun::excused() const {
  std::vector<Note> notes;
  for (const CaseResult& result : results) {
    for (const Note& note : result.notes) {
      if (note.is_excuse()) add_note(notes, note);
    }
  }
  std::ranges::stable_sort(notes, {}, [](const Note& note) { return std::pair(note.kind, ~note.count); });
  return notes;
}

CaseCounts count_cases(const SuiteRun& run) {
  CaseCounts counts{.cases = run.results.size()};
  for (const CaseResult& result : run.results) {
    ++counts.by_status[raw(result.status)];
    ++counts.by_origin[raw(result.origin)];
    if (result.status != CaseStatus::Skipped) ++counts.unskipped_by_origin[raw(result.origin)];
    ++counts.by_signoff[raw(result.signoff)];
    counts.compared += result.compared;
  }
  return counts;
}

std::vector<FailureGroup> group_failures(const SuiteRun& run) {
  std::vector<FailureGroup> groups;
  std::map<std::string_view, std::size_t> group_of;
  const auto lateness = [](const CaseResult* result) {
    return std::tuple(-raw(result->divergence->example_quality), result->divergence->expected.line,
                      result->compared);
  };
  for (const CaseResult& result : run.results) {
    if (result.status != CaseStatus::Failed || !result.divergence) continue;
    const auto [entry, is_new] = group_of.emplace(result.divergence->cause, groups.size());
    if (is_new) groups.push_back({.example = &result});
    FailureGroup& group = groups[entry->second];
    group.cases.push_back(&result);
    if (lateness(&result) < lateness(group.example)) group.example = &result;
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const FailureGroup& group) { return group.cases.size(); });
  return groups;
}

}  // namespace acreplay::suite
