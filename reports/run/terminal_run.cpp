#include <fmt/format.h>

#include "decoders/io/text.h"
#include "reports/check/brief.h"
#include "reports/check/check_report.h"
#include "reports/run/summary.h"
#include "reports/run/terminal.h"
#include "reports/run/terminal_parts.h"

namespace acreplay::run_report {
namespace {

constexpr std::size_t kLinesOfAScreen = 24;
constexpr std::size_t kNamesOfACause = 6;

std::string row_if_any(std::string_view label, const std::string& text) {
  return text.empty() ? "" : labelled_row(label, printable(text));
}

std::string kept_report(const suite::CaseResult& result) {
  const auto report = result.files.find(suite::kept::kReport);
  return report == result.files.end() ? "" : printable_lines(report->second);
}

std::string other_cases_of(const suite::FailureGroup& group) {
  std::vector<std::string_view> names;
  for (const suite::CaseResult* result : group.cases) {
    if (result != group.example && names.size() < kNamesOfACause) names.emplace_back(result->name);
  }
  const std::string more = with_commas(group.cases.size() - 1 - names.size()) + " more";
  if (names.size() + 1 < group.cases.size()) names.emplace_back(more);
  return join_words(names);
}

std::string known_failure_advice(const suite::RunInfo& info, const suite::CaseResult& result) {
  if (info.kind != "run" || result.divergence->mark.empty()) return "";
  if (info.suite.empty())
    return labelled_row(
        "if known",
        "add --baseline FILE --update-baseline; later runs with that --baseline then tolerate it");
  return labelled_row("if known",
                      "put in its .case file: known_failure = " + printable(result.divergence->mark));
}

std::string cause_heading(std::span<const suite::FailureGroup> groups, std::size_t index,
                          const TerminalStyle& style) {
  const std::string heading = fmt::format("Cause {} of {}, in {}:", index + 1, groups.size(),
                                          counted(groups[index].cases.size(), "case"));
  return fmt::format("{} {}\n", style.paint(Tone::Bad, heading),
                     style.paint(Tone::Strong, printable(groups[index].example->divergence->title)));
}

std::string cause_table(std::span<const suite::FailureGroup> groups, const TerminalStyle& style) {
  TextTable table;
  for (const suite::FailureGroup& group : groups) {
    table.add({{counted(group.cases.size(), "case"), Tone::Bad},
               {group.example->divergence->title},
               {group.example->name, Tone::Faint}});
  }
  return table.render(style);
}

std::string causes_in_full(const suite::SuiteRun& run, std::span<const suite::FailureGroup> groups,
                           const TerminalStyle& style) {
  std::string text;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const suite::CaseResult& example = *groups[i].example;
    text += cause_heading(groups, i, style) + '\n' +
            row_if_any("case", example.name + ": " + example.message) + kept_report(example) +
            row_if_any("again", example.command) + known_failure_advice(run.info, example) +
            row_if_any("also in", other_cases_of(groups[i])) + '\n';
  }
  if (groups.size() < 2) return text;
  return text + style.paint(Tone::Strong, counted(groups.size(), "cause")) + '\n' +
         cause_table(groups, style) + '\n';
}

std::string example_in_brief(const suite::CaseResult& example, const TerminalStyle& style) {
  const auto kept = example.files.find(suite::kept::kBrief);
  const std::string brief = kept == example.files.end() ? "" : printable_lines(kept->second);
  const std::size_t end = brief.find('\n');
  if (end == std::string::npos) return row_if_any("case", example.name + ": " + example.message);
  return style.prose_row("case", printable(example.name) + ": " + brief.substr(0, end)) +
         brief.substr(end + 1);
}

std::size_t lines_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

// The other causes get the room that `lines_taken` leaves on the screen.
std::string causes_in_brief(std::span<const suite::FailureGroup> groups, std::size_t lines_taken,
                            const TerminalStyle& style) {
  std::string first =
      cause_heading(groups, 0, style) + example_in_brief(*groups.front().example, style) + '\n';
  const std::span others = groups.subspan(1);
  if (others.empty()) return first;
  const std::size_t room = kLinesOfAScreen - std::min(kLinesOfAScreen - 1, lines_taken + lines_in(first) + 2);
  const std::string heading =
      others.size() <= room
          ? "Other causes"
          : fmt::format("The largest of {} other causes (--verbose shows all)", others.size());
  return first + style.paint(Tone::Strong, heading) + '\n' +
         cause_table(others.first(std::min(room, others.size())), style) + '\n';
}

std::string render_every_case(const suite::SuiteRun& run, const TerminalStyle& style) {
  TextTable table;
  for (const suite::CaseResult& result : run.results) {
    table.add({{status_words(result.status), tone_of(result.status)},
               {result.name},
               {std::string(name_of(result.origin)), Tone::Faint},
               {counted(result.compared, "call"), Tone::Faint},
               {result.message}});
  }
  return table.render(style, "") + '\n';
}

using Remark = std::vector<TextTable::Cell>;

// The cases that did not simply pass or fail, those that spoil the run first.
std::vector<Remark> remarks_on(const suite::SuiteRun& run, Length length, bool with_cases,
                               bool with_acceptable) {
  using enum suite::CaseStatus;
  std::vector<Remark> remarks;
  const auto add_cases = [&](std::initializer_list<suite::CaseStatus> statuses) {
    for (const suite::CaseStatus status : statuses) {
      for (const suite::CaseResult& result : run.results) {
        if (with_cases && result.status == status)
          remarks.push_back({{status_words(status), tone_of(status)}, {result.name}, {result.message}});
      }
    }
  };
  add_cases({Error});
  const auto differ = [](const Remark& one, const Remark& other) {
    return one.back().text != other.back().text;
  };
  if (length == Length::Brief && remarks.size() > 1 &&
      std::ranges::adjacent_find(remarks, differ) == remarks.end()) {
    remarks.front()[1] = {counted(remarks.size(), "case")};
    remarks.resize(1);
  }
  add_cases({UnexpectedPass, New, Inconclusive});
  // A rejection has a note to read, so it is the last to be cut off.
  for (const bool is_rejection : {true, false}) {
    for (const suite::CaseResult& result : run.results) {
      if ((result.signoff == suite::SignOffState::Rejected) != is_rejection ||
          signoff_remark(run, result).empty())
        continue;
      remarks.push_back({{"sign-off", Tone::Bad},
                         {result.name},
                         {result.signoff_words() + "; see 'acreplay view --signoff'"}});
    }
  }
  for (const std::string& file : run.orphans)
    remarks.push_back(
        {{"orphan", Tone::Warning}, {file}, {"no case uses it; delete it, or add its input under traces/"}});
  if (with_acceptable) add_cases({KnownFailure, Skipped});
  return remarks;
}

std::string render_remarks(const std::vector<Remark>& remarks, std::size_t most_lines,
                           const TerminalStyle& style) {
  const std::size_t shown = remarks.size() <= most_lines ? remarks.size() : most_lines - 1;
  TextTable table;
  for (const Remark& remark : std::span(remarks).first(shown)) table.add(remark);
  const std::string more = shown < remarks.size()
                               ? fmt::format("and {} more, which --verbose lists\n", remarks.size() - shown)
                               : "";
  return remarks.empty() ? "" : table.render(style, "") + more + '\n';
}

std::string tested_in_words(const suite::SuiteRun& run) {
  if (!run.info.recorded.empty() || run.is_of_audits()) return run.subject();
  return run.subject() + ", on " + (run.info.data.empty() ? "the stand-in data" : run.info.data);
}

// The rules are told of apart, while the run is at hand.
std::vector<Note> notes_of(const suite::SuiteRun& run) {
  std::vector<Note> notes = run.excused();
  if (!run.rules.empty()) std::erase_if(notes, [](const Note& note) { return note.unit == "time"; });
  return notes;
}

std::string excused_rows(const suite::SuiteRun& run, const TerminalStyle& style, bool all) {
  constexpr std::size_t kMostShown = 8;
  const std::vector<Note> notes = notes_of(run);
  const std::size_t shown = all || notes.size() <= kMostShown + 1 ? notes.size() : kMostShown;
  const std::string more =
      shown < notes.size()
          ? fmt::format("and for {} more reasons, which --verbose lists", notes.size() - shown)
          : "";
  return check_report::note_rows(std::span(notes).first(shown), style) + row_if_any("", more) +
         check_report::rule_rows(run.rules, style);
}

std::string baseline_rows(const suite::BaselineComparison& baseline, const TerminalStyle& style) {
  const auto names_row = [&](std::string_view label, const std::vector<std::string>& names,
                             std::string_view words) -> std::string {
    if (names.empty()) return "";
    std::vector<std::string_view> some(
        names.begin(), names.begin() + static_cast<std::ptrdiff_t>(std::min(names.size(), kNamesOfACause)));
    const std::string more = with_commas(names.size() - some.size()) + " more";
    if (some.size() < names.size()) some.emplace_back(more);
    return style.prose_row(
        label, printable(fmt::format("{}{}: {}", counted(names.size(), "case"), words, join_words(some))));
  };
  const bool can_be_locked_in =
      !baseline.is_updated && !(baseline.better.empty() && baseline.excused.empty());
  return row_if_any("baseline", baseline.file + (baseline.is_updated      ? " is written"
                                                 : baseline.worse.empty() ? ": nothing is worse"
                                                                          : "")) +
         names_row("worse", baseline.worse, "") + names_row("better", baseline.better, "") +
         names_row("new", baseline.excused, " that the baseline does not know would fail") +
         (can_be_locked_in
              ? labelled_row(
                    "next",
                    baseline.worse.empty()
                        ? "to lock that in, run this again with --update-baseline, and commit the file"
                        : "mend what is worse first: --update-baseline would accept that too")
              : "");
}

std::string signoff_row(const suite::SuiteRun& run, const suite::CaseCounts& counts) {
  const std::string summary = signoff_summary(counts);
  const bool is_advice = !run.requires_signoff && counts.by_signoff[raw(suite::SignOffState::Missing)] > 0;
  return row_if_any("sign-off",
                    summary + (is_advice ? " (optional: 'acreplay view --signoff' shows them)" : ""));
}

// The built-in cases that lie directly in world/ have no motion table.
std::string world_slip_row(const suite::SuiteRun& run, const TerminalStyle& style) {
  const auto slips = std::ranges::count_if(run.results, [](const suite::CaseResult& each) {
    return each.status == suite::CaseStatus::Failed && each.name.starts_with("world/") &&
           !each.name.starts_with("world/calls/") && !each.never_started();
  });
  if (slips == 0 || !run.info.suite.empty()) return "";
  return style.prose_row("first", fmt::format("fix the adapter first: {} of world/ failed, and those test "
                                              "only its time, physics and ground (docs/reference/world.md)",
                                              counted(static_cast<std::uint64_t>(slips), "case")));
}

std::string headline_of(const suite::SuiteRun& run, const TerminalStyle& style) {
  std::string words = verdict_words(run);
  if (words == name_of(run.verdict())) return style.headline(run.verdict());
  std::ranges::transform(words, words.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
  return style.paint(run.share_is_empty ? Tone::Warning : Tone::Bad, words);
}

std::string summary_heading(const suite::SuiteRun& run, const suite::CaseCounts& counts,
                            const TerminalStyle& style) {
  const std::string total = counts.cases == 0 ? "" : counted(counts.cases, "case") + ": ";
  return fmt::format("{} {}{}\n", headline_of(run, style), total, status_summary(counts)) +
         row_if_any("problem", complaint_about(run)) + row_if_any("tested", tested_in_words(run));
}

std::string closing_rows(const suite::SuiteRun& run, const TerminalStyle& style) {
  return row_if_any("shard", partial_shards(run.info)) + world_slip_row(run, style) +
         (run.baseline ? baseline_rows(*run.baseline, style) : "") +
         row_if_any("stored", run.info.id == 0 ? "" : build_in_full(run.info));
}

std::string render_run_summary(const suite::SuiteRun& run, const TerminalStyle& style, bool all) {
  const suite::CaseCounts counts = suite::count_cases(run);
  return summary_heading(run, counts, style) + row_if_any("against", origin_summary(counts)) +
         row_if_any("compared",
                    fmt::format("{} in {:.2f} s", counted(counts.compared, run.unit()), run.info.seconds)) +
         excused_rows(run, style, all) + signoff_row(run, counts) + closing_rows(run, style);
}

std::string failing_run_in_brief(const suite::SuiteRun& run, std::span<const suite::FailureGroup> groups,
                                 const TerminalStyle& style) {
  constexpr std::size_t kMostRemarks = 2;
  const suite::CaseCounts counts = suite::count_cases(run);
  const std::string& again = groups.front().example->command;
  const std::string rest =
      render_remarks(remarks_on(run, Length::Brief, true, false), kMostRemarks, style) +
      summary_heading(run, counts, style) +
      style.prose_row("compared", counted(counts.compared, run.unit()) +
                                      check_report::excuses_in_short(notes_of(run), run.rules)) +
      closing_rows(run, style) + row_if_any("next", again.empty() ? "" : again + " --verbose");
  return causes_in_brief(groups, lines_in(rest), style) + rest;
}

}  // namespace

std::string render_run(const suite::SuiteRun& run, const TerminalStyle& style, Length length,
                       bool every_case) {
  constexpr std::size_t kMostRemarksInBrief = 8;
  const std::vector<suite::FailureGroup> groups = suite::group_failures(run);
  const bool is_full = length == Length::Full;
  if (!is_full && !groups.empty()) return failing_run_in_brief(run, groups, style);
  const std::vector<Remark> remarks = remarks_on(run, length, !every_case, true);
  return causes_in_full(run, groups, style) + (every_case ? render_every_case(run, style) : "") +
         render_remarks(remarks, is_full ? remarks.size() : kMostRemarksInBrief, style) +
         render_run_summary(run, style, is_full);
}

std::string render_case(const suite::SuiteRun& run, const suite::CaseResult& result,
                        const TerminalStyle& style) {
  const std::string report = kept_report(result);
  return fmt::format("{} {}: {}\n\n", style.headline(result.verdict()), printable(result.name),
                     status_words(result.status)) +
         row_if_any("build", build_in_full(run.info)) + row_if_any("tested", tested_in_words(run)) +
         row_if_any("why", result.message) +
         (report.empty()
              ? row_if_any("compared", fmt::format("{} with {}", counted(result.compared, run.unit()),
                                                   origin_words(result.origin))) +
                    check_report::note_rows(result.notes, style)
              : report) +
         row_if_any("sign-off", result.signoff_words()) + row_if_any("again", result.command) +
         (result.status == suite::CaseStatus::Failed && result.divergence
              ? known_failure_advice(run.info, result)
              : "");
}

}  // namespace acreplay::run_report
