#include <fmt/format.h>

#include "core/ids.h"
#include "decoders/io/text.h"
#include "reports/run/summary.h"
#include "reports/run/terminal.h"
#include "reports/run/terminal_parts.h"

namespace acreplay::run_report {
namespace {

std::string minute_of(suite::UnixMillis time) { return iso_time(time).substr(0, 16).replace(10, 1, " "); }

TextTable table_with_heads(std::initializer_list<const char*> heads) {
  std::vector<TextTable::Cell> row;
  for (const char* head : heads) row.push_back({head, Tone::Faint});
  TextTable table;
  table.add(std::move(row));
  return table;
}

std::string change_in_words(suite::CaseChange change, const suite::ChangedCase& each) {
  const std::string before = each.before != nullptr ? status_words(each.before->status) : "";
  const std::string after = each.after != nullptr ? status_words(each.after->status) : "";
  std::string text = change == suite::CaseChange::Mended ? "was: " + each.before->message
                     : each.after != nullptr             ? each.after->message
                                                         : "";
  if (change == suite::CaseChange::Changed && before != after) {
    text = before + ", now " + after + (text.empty() ? "" : ": " + text);
  } else if (change == suite::CaseChange::Changed && each.after->divergence && each.note.empty()) {
    text = "fails in another way: " + text;
  }
  if (text.empty()) text = after;
  return each.note.empty() ? text : text + " (" + each.note + ')';
}

std::string render_changes(const suite::RunComparison& comparison, suite::CaseChange change,
                           std::string_view heading, Tone tone, const TerminalStyle& style) {
  constexpr std::size_t kMostOfLittleInterest = 10;
  const std::vector<suite::ChangedCase>& cases = comparison[change];
  if (cases.empty()) return "";
  const bool is_cut = (change == suite::CaseChange::Added || change == suite::CaseChange::Removed) &&
                      cases.size() > kMostOfLittleInterest;
  TextTable table;
  for (const suite::ChangedCase& each :
       std::span(cases).first(is_cut ? kMostOfLittleInterest : cases.size())) {
    table.add({{each.name()}, {change_in_words(change, each)}});
  }
  if (is_cut)
    table.add({{fmt::format("and {} more, which --json lists", cases.size() - kMostOfLittleInterest)}});
  return style.paint(tone, heading) + '\n' + table.render(style) + '\n';
}

std::string history_conclusion(const store::CaseHistory& history) {
  if (!history.first_bad) return "It has not failed in any stored run.\n";
  const auto build = [&](std::size_t entry) { return build_in_full(history.entries[entry].run); };
  std::string text = history.last_good ? labelled_row("last good", build(*history.last_good))
                                       : labelled_row("last good", "none: it has not passed before");
  text += labelled_row("first bad", build(*history.first_bad));
  return history.mended ? text + labelled_row("mended in", build(*history.mended)) : text;
}

}  // namespace

std::string render_run_list(std::span<const ListedRun> runs, const TerminalStyle& style) {
  if (runs.empty()) return "No run is stored.\n";
  TextTable table = table_with_heads({"run", "started (UTC)", "label", "commit", "kind", "verdict", "cases"});
  for (const auto& [info, counts, verdict] : runs) {
    const Tone tone = verdict == Verdict::Match      ? Tone::Good
                      : verdict == Verdict::Diverged ? Tone::Bad
                                                     : Tone::Warning;
    table.add({{std::to_string(info.id)},
               {minute_of(info.started)},
               {info.label, Tone::Strong},
               {info.short_commit()},
               {info.kind},
               {std::string(name_of(verdict)), tone},
               {status_summary(counts) + (info.is_whole() ? "" : " (shard " + partial_shards(info) + ')')}});
  }
  return table.render(style, "");
}

std::string render_regression_list(std::span<const store::Regression> regressions,
                                   const TerminalStyle& style) {
  if (regressions.empty()) return "No regression is filed.\n";
  TextTable table = table_with_heads({"regression", "state", "last good", "first bad", "cases", "title"});
  for (const store::Regression& each : regressions) {
    const bool is_open = each.state == store::RegressionState::Open;
    table.add({{std::to_string(each.id)},
               {is_open ? "open" : "fixed in " + each.events.back().build, is_open ? Tone::Bad : Tone::Good},
               {each.last_good.build},
               {each.first_bad.build},
               {std::to_string(each.cases.size())},
               {each.title}});
  }
  return table.render(style, "");
}

std::string render_run_comparison(const suite::RunComparison& comparison, const TerminalStyle& style) {
  using enum suite::CaseChange;
  std::string counts;
  for (const suite::CaseChange change : {Broken, Mended, Changed, Unchanged, Added, Removed}) {
    if (change > Unchanged && comparison[change].empty()) continue;
    counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", with_commas(comparison[change].size()),
                          change == Broken ? "newly broken" : suite::kCaseChangeNames[raw(change)]);
  }
  const bool same_data = comparison.before->info.data_hash == comparison.after->info.data_hash;
  return render_changes(comparison, Broken, "Newly broken", Tone::Bad, style) +
         render_changes(comparison, Mended, "Mended", Tone::Good, style) +
         render_changes(comparison, Changed, "Changed", Tone::Warning, style) +
         render_changes(comparison, Added, "Added", Tone::Strong, style) +
         render_changes(comparison, Removed, "Removed", Tone::Strong, style) +
         style.paint(Tone::Strong, counts) + '\n' +
         labelled_row("from", build_in_full(comparison.before->info)) +
         labelled_row("to", build_in_full(comparison.after->info)) +
         (same_data ? "" : labelled_row("beware", "the two ran on different game data")) +
         (comparison.verdict() == Verdict::Inconclusive
              ? labelled_row("beware", comparison.why_inconclusive())
              : "");
}

std::string render_history(const store::CaseHistory& history, const TerminalStyle& style) {
  TextTable table = table_with_heads({"run", "started (UTC)", "build", "status"});
  for (const auto& [run, result] : history.entries) {
    table.add({{std::to_string(run.id)},
               {minute_of(run.started)},
               {run.build()},
               {status_words(result.status), tone_of(result.status)},
               {result.message}});
  }
  return style.paint(Tone::Strong, printable(history.name)) + "\n\n" + table.render(style) + '\n' +
         history_conclusion(history);
}

}  // namespace acreplay::run_report
