#include "reports/check/folder_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "reports/check/comparison_text.h"

namespace acreplay {
namespace {

std::string folder_summary(const FolderComparison& result) {
  if (result.pairs.empty()) return "no file has a partner of the same name in the other folder";
  const std::string pairs = counted(result.pairs.size(), "pair");
  if (result.verdict == Verdict::Diverged) {
    return fmt::format("{} of {}, from {}", result.count(Verdict::Diverged), pairs,
                       counted(result.causes.size(), "likely cause"));
  }
  return fmt::format("{} of {} compared, and none differs", result.count(Verdict::Match), pairs);
}

std::string cause_rows(const Cause& cause, const FolderComparison& result, const TerminalStyle& style) {
  const auto behaviour_is_same = [&](std::size_t pair) {
    const std::optional<OtherLevel>& other = result.pairs[pair].comparison.other_level;
    return other && other->level == Level::Behaviour && other->verdict == Verdict::Match;
  };
  const auto same = static_cast<std::size_t>(std::ranges::count_if(cause.symptoms, behaviour_is_same));
  const std::string aside =
      same == 0 ? ""
                : fmt::format("  (behaviour is the same in {})",
                              same == cause.symptoms.size() && same > 1 ? "all" : std::to_string(same));
  const PairResult& example = result.pairs[cause.symptoms.front()];
  const Divergence& first = *example.comparison.first;
  return fmt::format("  {:>4}  {}{}\n        {}:{}  {}\n", cause.symptoms.size(),
                     style.paint(Tone::Strong, cause.signature), style.paint(Tone::Faint, aside),
                     printable(example.name), (first.actual ? first.actual : first.expected)->call.line,
                     divergence_in_words(first));
}

std::string unpaired_row(const std::vector<std::string>& names, std::string_view side) {
  if (names.empty()) return {};
  return labelled_row(
      "left out", fmt::format("{} with no partner: {}{}", counted(names.size(), std::string(side) + " trace"),
                              printable(names.front()), names.size() > 1 ? ", ..." : ""));
}

std::string totals_rows(const FolderComparison& result) {
  std::uint64_t calls = 0;
  std::uint64_t with_notes = 0;
  std::set<std::string_view> origins;
  std::string rows;
  for (const PairResult& pair : result.pairs) {
    const Comparison& comparison = pair.comparison;
    calls += comparison.compared;
    with_notes += comparison.notes.empty() ? 0U : 1U;
    if (pair.error.empty()) origins.insert(comparison.expected.description());
    if (!pair.error.empty()) rows += labelled_row("not read", printable(pair.error));
    if (!comparison.why_inconclusive.empty())
      rows += labelled_row("not told", printable(pair.name) + ": " + comparison.why_inconclusive);
  }
  if (origins.empty()) return rows;
  const std::vector<std::string_view> words(origins.begin(), origins.end());
  return labelled_row("compared",
                      fmt::format("{}, each pair with {}", counted(calls, "call"), join_words(words, "or"))) +
         rows +
         (with_notes == 0 ? ""
                          : labelled_row("left out", "something in " + counted(with_notes, "pair") +
                                                         ", if only rounding; --json says what"));
}

}  // namespace

std::string render_folder_comparison(const FolderComparison& result, const TerminalStyle& style,
                                     const std::string& arguments) {
  std::string page = fmt::format("{} {}\n\n", style.headline(result.verdict), folder_summary(result));
  for (const Cause& cause : result.causes) page += cause_rows(cause, result, style);
  if (!result.causes.empty()) page += '\n';
  page += totals_rows(result) + unpaired_row(result.only_expected, "expected") +
          unpaired_row(result.only_actual, "actual");
  page += render_rule_uses(result.rules, style);
  if (result.causes.empty()) return page;
  const PairResult& example = result.pairs[result.causes.front().symptoms.front()];
  const std::string command = "acreplay diff " + shell_word(example.expected_path) + ' ' +
                              shell_word(example.actual_path) + arguments;
  return page + labelled_row("next", style.paint(Tone::Strong, printable(command)));
}

}  // namespace acreplay
