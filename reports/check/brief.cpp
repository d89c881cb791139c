#include "reports/check/brief.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "reports/check/call_line.h"
#include "reports/check/details.h"
#include "reports/check/rule_report.h"

namespace acreplay::check_report {
namespace {

// The largest first. What cannot be told or is skipped has one reason each, so those add up. What is left out
// may be another field of the same calls.
std::vector<Note> amounts_excused(std::span<const Note> notes) {
  std::vector<Note> amounts;
  for (const Note& note : notes) {
    if (note.kind == Note::Kind::LeftOut || (note.is_excuse() && note.count == 0)) {
      amounts.push_back(note);
    } else if (note.is_excuse()) {
      add_note(amounts, {Note::Kind::CannotTell, "", note.count, note.unit});
    }
  }
  std::ranges::stable_sort(amounts, std::greater(), &Note::count);
  return amounts;
}

}  // namespace

Brief brief_of(const checks::Outcome& outcome, const TerminalStyle& style) {
  if (outcome.failure)
    return {.headline = printable(outcome.failure->signature()),
            .rows = labelled_row("failure", outcome.failure->text())};
  Brief brief = std::visit([&](const auto& details) { return brief_of(details, style); }, outcome.details);
  // Outside an audit, a rule about messages is told of with its suspect.
  const catalogue::RetailRule* rule = outcome.first ? outcome.first->rule : nullptr;
  if (rule != nullptr && (!rule->audit_facts || outcome.compared_with == checks::ComparedWith::SenderRules))
    brief.rows += brief_rule_rows(*rule, style);
  brief.rows += std::exchange(brief.last_rows, "");
  return brief;
}

std::string and_so_many_differ(std::uint64_t count) { return ", and " + counted(count, "differs", "differ"); }

std::string core_or_port(std::string_view engine) {
  return engine == kCoreName ? std::string(engine) : "the port";
}

std::string both_sides_rows(const Divergence& first, Numbering numbering, const TerminalStyle& style,
                            SideLabels labels) {
  const auto row = [&](std::string_view label, const std::optional<PlacedCall>& placed, SideMarks marks) {
    if (!placed) return labelled_row(label, "(no more calls)");
    CallLine::Form form{.hidden = field_bit(kObjectField) | field_bit(kTickField),
                        .most_columns = style.text_columns(),
                        .numbering = numbering,
                        .is_in_words = true};
    if (first.kind == Divergence::Kind::Changed) {
      const std::optional<std::size_t> motion = find_field(placed->call.function, "motion");
      form.hidden = ~(first.fields | (motion ? field_bit(*motion) : 0));
    }
    return labelled_row(label, marks.text_of(placed->call, first, form, style));
  };
  return row(labels.expected, first.expected, SideMarks::of_expected(first.kind)) +
         row(labels.actual, first.actual, SideMarks::of_actual(first.kind));
}

std::string excuses_in_short(std::span<const Note> notes, std::span<const RuleUse> rules) {
  constexpr std::size_t kMostAmounts = 2;
  std::uint64_t by_rules = 0;
  for (const RuleUse& rule : rules) by_rules += rule.fired;
  std::vector<std::string> parts;
  if (by_rules > 0) parts.push_back(counted(by_rules, "difference") + " by your rules");
  bool has_more = false;
  std::set<std::string> units;
  for (const Note& amount : amounts_excused(notes)) {
    if (amount.count > 0 && parts.size() < kMostAmounts && units.insert(amount.unit).second) {
      parts.push_back(amount.unit == "float" ? counted(amount.count, "rounded value") : amount.amount());
    } else {
      has_more = true;
    }
  }
  if (parts.empty()) return has_more ? "; a part is left out (see --verbose)" : "; nothing is excused";
  if (has_more) parts.emplace_back("more");
  return fmt::format("; excused: {} (see --verbose)",
                     join_words(std::vector<std::string_view>(parts.begin(), parts.end())));
}

}  // namespace acreplay::check_report
