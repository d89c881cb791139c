
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "reports/check/call_line.h"
#include "reports/check/details.h"
#include "reports/check/game_words.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {
namespace {

constexpr std::size_t kMostLeadingLines = 6;
constexpr std::size_t kMostLinesListed = 8;

std::string_view pass_in_words(log_check::LogPass pass) {
  switch (pass) {
    case log_check::LogPass::Calls: return "above the motion table";
    case log_check::LogPass::Table: return "in the table";
    case log_check::LogPass::Queue: return "in the queue";
  }
  return {};
}

// The run's input, and then the last of what it nests.
std::string leading_rows(const std::vector<LoggedCall>& leading) {
  if (leading.empty()) return {};
  const std::size_t skipped = leading.size() - 1 - std::min(leading.size() - 1, kMostLeadingLines);
  std::string agreed = skipped > 0 ? counted(skipped, "call") + ", then" : "";
  for (std::size_t at = 1 + skipped; at < leading.size(); ++at) {
    agreed += (agreed.empty() ? "" : "\n") + call_text(leading[at]);
  }
  return labelled_row("input", call_text(leading.front())) +
         (agreed.empty() ? "" : labelled_row("agreed", agreed));
}

std::string later_lines(const std::vector<std::uint32_t>& lines) {
  std::string text = counted(lines.size() - 1, "more line differs", "more lines differ");
  for (std::size_t at = 1; at < std::min(lines.size(), 1 + kMostLinesListed); ++at) {
    text += fmt::format("{} {}", at == 1 ? ":" : ",", lines[at]);
  }
  return lines.size() > 1 + kMostLinesListed ? text + ", ..." : text;
}

std::string blind_spot_rows(const log_check::LogCheck& check, const TerminalStyle& style) {
  std::string rows;
  std::string_view label = "not shown";
  for (const std::string& spot : check.blind_spots) rows += style.prose_row(std::exchange(label, ""), spot);
  return rows;
}

std::string log_hint_row(const log_check::LogDifference& difference) {
  if (difference.unread_line)
    return labelled_row("hint",
                        fmt::format("line {}, just before, was not understood, which may be the cause",
                                    *difference.unread_line));
  if (difference.pass != log_check::LogPass::Table) return "";
  return labelled_row(
      "hint", "no state of the object gives the log's line. Is --data the dat that the client ran on?");
}

std::string log_difference_rows(const log_check::LogCheck& check, const TerminalStyle& style) {
  const log_check::LogDifference& difference = *check.first;
  const std::optional<std::uint32_t>& counter = difference.logged.counter;
  const CallLine::Form form{.marked = difference.fields,
                            .counter_columns = counter ? std::to_string(*counter).size() + 2 : 0,
                            .numbering = check.numbering};
  const std::string logged = CallLine(difference.logged, form).text(style, Tone::Good);
  std::string core = difference.leading.empty() ? "(the core never begins with this call)" : "(returns)";
  if (difference.core) core = CallLine(*difference.core, form).marked_text(style, Tone::Bad);
  std::string rows = leading_rows(difference.leading) + labelled_row("log", logged) +
                     labelled_row("core", core) +
                     labelled_row("cause", fmt::format("{} ({})", difference.in_words(check.numbering),
                                                       pass_in_words(difference.pass)));
  if (check.differing_lines.size() > 1) rows += labelled_row("after", later_lines(check.differing_lines));
  return rows + log_hint_row(difference);
}

std::string log_count_rows(const log_check::LogCheck& check) {
  std::string by_pass;
  for (const log_check::LogPass pass : log_check::kLogPasses) {
    by_pass += fmt::format("{}{} {}", by_pass.empty() ? "" : ", ", with_commas(check.compared_by[raw(pass)]),
                           pass_in_words(pass));
  }
  std::string text =
      labelled_row("lines", fmt::format("{} compared: {}", with_commas(check.compared()), by_pass));
  return text + labelled_row("read", fmt::format("in {}; {}", counted(check.sections, "section"),
                                                 check.data ? "tables from " + printable(*check.data)
                                                            : "no game data"));
}

Json log_difference_json(const log_check::LogDifference& difference, Numbering numbering) {
  return {{"expected", call_json(difference.logged)},
          {"actual", call_json(difference.core)},
          {"fields", field_names(difference.logged.function, difference.fields)},
          {"input", difference.leading.empty() ? nullptr : call_json(difference.leading.front())},
          {"pass", name_of(difference.pass)},
          {"cause", difference.in_words(numbering)}};
}

}  // namespace

Brief brief_of(const log_check::LogCheck& check, const TerminalStyle& style) {
  Brief brief{.amount = counted(check.compared(), "call"), .remark = and_so_many_differ(check.differing)};
  if (!check.first) {
    if (check.data) brief.rows = style.prose_row("data", "tables from " + printable(*check.data));
    brief.last_rows = blind_spot_rows(check, style);
    return brief;
  }
  const log_check::LogDifference& difference = *check.first;
  const Divergence first = difference.as_divergence();
  brief.headline = "the log and the core disagree: by the log, " +
                   in_game_words(first, who_makes(difference.logged), check.numbering);
  if (!difference.leading.empty()) {
    const LoggedCall& input = difference.leading.front();
    const CallLine line(input, {.hidden = field_bit(kObjectField) | field_bit(kTickField),
                                .numbering = check.numbering,
                                .is_in_words = true});
    brief.rows = style.prose_row("input", fmt::format("line {}: {}", input.line, line.text({}, Tone::Faint)));
  }
  brief.rows +=
      labelled_row("where", fmt::format("{}:{}", printable(check.log.name), difference.logged.line)) +
      both_sides_rows(first, check.numbering, style, {"log", "core"});
  brief.last_rows = log_hint_row(difference);
  return brief;
}

std::string detail_rows(const log_check::LogCheck& check, const TerminalStyle& style) {
  return (check.first ? log_difference_rows(check, style) : "") + log_count_rows(check) +
         blind_spot_rows(check, style);
}

void add_details(const log_check::LogCheck& check, Json& json) {
  json.update({{"first", check.first ? log_difference_json(*check.first, check.numbering) : nullptr},

               {"data", check.data ? Json(*check.data) : nullptr},
               {"lines", check.log.selected},
               {"pieces", check.sections},
               {"inputs", check.inputs},
               {"cannot_tell", check.cannot_tell()}});
  for (const log_check::CannotTellLine reason : log_check::kCannotTellLineReasons)
    json["reasons"][std::string(name_of(reason))] = check.cannot_tell_by[raw(reason)];
  for (const log_check::LogPass pass : log_check::kLogPasses)
    json["passes"][std::string(name_of(pass))] = check.compared_by[raw(pass)];
  json["steps"] = check.steps;
  json["differing_lines"] = check.differing_lines;
  json["blind_spots"] = check.blind_spots;
}

}  // namespace acreplay::check_report
