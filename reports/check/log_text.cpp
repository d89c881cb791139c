#include "reports/check/log_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay {
namespace {

constexpr std::size_t kMostLeadingLines = 6;
constexpr std::size_t kMostLinesListed = 8;

std::string_view untold_in_words(Untold reason) {
  switch (reason) {
    case Untold::NoData: return "no data";
    case Untold::StateNotShown: return "state not shown";
    case Untold::DependsOnWorld: return "depends on the world";
    case Untold::CalleesNotTraced: return "what it calls is not traced";
    case Untold::PastBudget: return "past the budget";
  }
  return {};
}

std::string_view pass_in_words(LogPass pass) {
  switch (pass) {
    case LogPass::Calls: return "on the way down to the table";
    case LogPass::Table: return "in the table";
    case LogPass::Queue: return "in the queue";
  }
  return {};
}

std::string log_check_headline(const LogCheck& check, const TerminalStyle& style) {
  const std::string start = fmt::format("{} {}: ", style.headline(check.verdict), printable(check.log.name));
  if (check.first) {
    const LoggedCall& line = check.first->logged;
    return start + fmt::format("no state of the core gives line {}{}\n\n", line.line,
                               line.object ? fmt::format(", object {:08x}", raw(*line.object)) : "");
  }
  if (check.compared() == 0) return start + "no line could be compared\n\n";
  return start + fmt::format("{} of {} compared, and the core gives {}\n\n", with_commas(check.compared()),
                             counted(check.log.selected, "line"), check.compared() == 1 ? "it" : "them all");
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

// Marks the fields that differ, so that they show without colour.
std::string carets_under(const std::string& text, const LogDifference& difference) {
  std::string carets;
  for (const std::string_view name : field_names(difference.logged.function, difference.fields)) {
    const std::size_t begin = text.find(fmt::format(" {}=", name)) + 1;
    if (begin == 0) continue;
    carets.resize(begin, ' ');
    carets.resize(std::min(text.find(' ', begin), text.size()), '^');
  }
  return carets.empty() ? "" : "\n" + carets;
}

std::string later_lines(const std::vector<std::uint32_t>& lines) {
  std::string text = counted(lines.size() - 1, "more line differs", "more lines differ");
  for (std::size_t at = 1; at < std::min(lines.size(), 1 + kMostLinesListed); ++at) {
    text += fmt::format("{} {}", at == 1 ? ":" : ",", lines[at]);
  }
  return lines.size() > 1 + kMostLinesListed ? text + ", ..." : text;
}

std::string log_difference_rows(const LogCheck& check) {
  const LogDifference& difference = *check.first;
  const std::string logged = call_text(difference.logged);
  std::string core = difference.leading.empty() ? "(begins no chain with such a call)" : "(returns)";
  if (difference.core) {
    // Set in by the counter's width, so that the two stand field under field.
    core = std::string(logged.find(info(difference.logged.function).name), ' ') + call_text(*difference.core);
    core += carets_under(core, difference);
  }
  std::string rows =
      leading_rows(difference.leading) + labelled_row("log", logged) + labelled_row("core", core) +
      labelled_row("cause", fmt::format("{} ({})", log_difference_in_words(difference, check.numbering),
                                        pass_in_words(difference.pass)));
  if (check.differing_lines.size() > 1) rows += labelled_row("after", later_lines(check.differing_lines));
  if (difference.pass == LogPass::Table) {
    rows +=
        labelled_row("hint", "this is the nearest of all states tried; is --data what the client ran on?");
  }
  return rows + "\n";
}

std::string log_count_rows(const LogCheck& check) {
  std::string by_pass;
  for (const LogPass pass : kLogPasses) {
    by_pass += fmt::format("{}{} {}", by_pass.empty() ? "" : ", ", with_commas(check.compared_by[raw(pass)]),
                           pass_in_words(pass));
  }
  std::string reasons;
  for (const Untold reason : kUntoldReasons) {
    if (check.untold[raw(reason)] == 0) continue;
    reasons += fmt::format("{}{} {}", reasons.empty() ? " (" : ", ", with_commas(check.untold[raw(reason)]),
                           untold_in_words(reason));
  }
  return labelled_row("against",
                      fmt::format("{}, in {}; {}", check.log.description(), counted(check.pieces, "piece"),
                                  check.data ? "tables from " + printable(*check.data) : "no game data")) +
         labelled_row("lines", fmt::format("{} compared, {}, {} cannot tell{}", with_commas(check.compared()),
                                           counted(check.inputs, "input"), with_commas(check.cannot_tell()),
                                           reasons.empty() ? "" : reasons + ")")) +
         labelled_row("compared", by_pass);
}

}  // namespace

std::string log_difference_in_words(const LogDifference& difference, Numbering numbering) {
  const Function function = difference.logged.function;
  if (!difference.core) return fmt::format("the core does not call {} there", info(function).name);
  if (difference.core->function != function) {
    return fmt::format("the core calls {} first", info(difference.core->function).name);
  }
  std::string text(info(function).name);
  std::string_view separator = ": ";
  for (const std::size_t field : fields_in(difference.fields)) {
    const auto words = [&](const LoggedCall& call) {
      return value_in_words(function, field, call.field(field).value_or(FieldValue()), numbering);
    };
    text += fmt::format("{}{} is {} in the log, {} in the core", separator, field_name(function, field),
                        words(difference.logged), words(*difference.core));
    separator = "; ";
  }
  return text;
}

std::string render_log_check(const LogCheck& check, const TerminalStyle& style) {
  std::string text = log_check_headline(check, style) + (check.first ? log_difference_rows(check) : "") +
                     log_count_rows(check);
  for (const Note& note : check.notes) {
    text += labelled_row(note.kind == Note::Kind::Assumed ? "assumed" : "left out", note.text);
  }
  if (!check.blind_spots.empty()) text += "\nIt cannot tell\n";
  for (const std::string& spot : check.blind_spots) text += fmt::format("  - {}\n", spot);
  return text;
}

}  // namespace acreplay
