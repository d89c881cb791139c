#include "viewer/playback/summing_up.h"

#include <fmt/format.h>

#include <algorithm>

namespace acreplay::viewer::inline playback {
namespace {

// A capture's verdict is that of `check`, unless the user gave a trace and that does not match. For any other
// input the sides come first, but their match never stands above a check that fails.
bool check_leads(const Show& show, const InputCheck& check, const std::optional<SidesVerdict>& sides) {
  if (!sides) return true;
  if (!show.frames.empty()) return !sides->is_of_given_trace || sides->verdict == Verdict::Match;
  return check.verdict == Verdict::Diverged && sides->verdict != Verdict::Diverged;
}

// Only the first line has a verdict's word, so that nobody takes another for it.
std::vector<TextLine> verdict_lines(const std::optional<InputCheck>& check,
                                    const std::optional<SidesVerdict>& sides, bool check_is_first) {
  constexpr std::array kSidesWords{"the two sides agree", "the two sides differ",
                                   "the two sides cannot be compared"};
  std::vector<TextLine> lines;
  if (sides) {
    lines.push_back(
        {std::string(check_is_first ? kSidesWords[raw(sides->verdict)] : in_capitals(sides->verdict)) +
             sides->words,
         emphasis_of(sides->verdict)});
  }
  if (!check) return lines;
  lines.insert(check_is_first ? lines.begin() : lines.end(),
               {fmt::format("{}: {}", check_is_first ? in_capitals(check->verdict) : "check", check->words),
                emphasis_of(check->verdict)});
  lines.insert(lines.end(), check->asides.begin(), check->asides.end());
  return lines;
}

std::optional<Sight> first_finding(const Show& show, const auto& is_wanted) {
  const auto found = std::ranges::find_if(show.findings, is_wanted);
  return found == show.findings.end() ? std::nullopt : std::optional(Sight{found->tick, found->object});
}

// A capture begins with an empty world, and then often with a player who stands still.
Sight first_deed(const Show& show) {
  const Track* track = find_in(show.actual().tracks(), show.protagonist());
  if (show.frames.empty() || track == nullptr || track->trail.empty()) return {};
  const auto deed = std::ranges::find_if(track->spans, [](const Span& span) {
    return span.clip.kind != ClipKind::Link && span.clip.to != Motion::Ready;
  });
  return {deed != track->spans.end() ? deed->first : track->trail.front().tick};
}

Sight opening_of(const Show& show, std::uint32_t first_line, bool check_is_first) {
  std::optional<Sight> of_check = first_finding(
      show, [&](const Finding& each) { return !each.is_of_audit() && each.line == first_line; });
  if (!of_check) of_check = first_finding(show, [](const Finding& each) { return !each.is_of_audit(); });
  if (of_check && (check_is_first || show.differences.empty())) return *of_check;
  if (!show.differences.empty()) return {show.differences.front().first, show.differences.front().object};
  return first_finding(show, &Finding::fails).value_or(first_deed(show));
}

}  // namespace

void sum_up(Show& show, const std::optional<InputCheck>& check, const std::optional<SidesVerdict>& sides) {
  for (Finding& finding : show.findings) {
    if (finding.object == ObjectId::None) finding.object = show.protagonist();
  }
  const bool check_is_first = check && check_leads(show, *check, sides);
  show.verdicts = verdict_lines(check, sides, check_is_first);
  show.opening = opening_of(show, check ? check->first_line : 0, check_is_first);
}

}  // namespace acreplay::viewer::inline playback
