#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "reports/check/details.h"
#include "reports/check/movement_details.h"

namespace acreplay::check_report {
namespace {

using audit::RuleStatus;

std::string place_of_breach(const sender::Breach& breach, const audit::Audit& audit) {
  return fmt::format("frame {}{}{}", breach.frame,
                     audit.captures > 1 ? " of " + printable(breach.capture) : "",
                     audit.visits > audit.captures ? fmt::format(", visit {}", breach.visit) : "");
}

std::string not_shown_row(const audit::Audit& audit, const TerminalStyle& style) {
  const std::size_t unseen = audit.rows(RuleStatus::NotShown).size();
  if (unseen == 0) return "";
  std::string words = counted(unseen, "rule") + " never came up (--verbose lists them)";
  for (const sender::Side side : catalogue::kSides) {
    if (!audit.choices.side && !audit.shows_motion(side))
      words += fmt::format("; the {0} sent no movement, so the {0}'s motion was not judged", name_of(side));
  }
  return style.prose_row("not shown", words);
}

std::string breach_rows(const audit::RuleResult& row, const audit::Audit& audit, const TerminalStyle& style) {
  const sender::Breach& first = *row.tally->first;
  const catalogue::AuditRuleFacts& audit_facts = *row.rule->audit_facts;
  const bool fails = row.status == RuleStatus::Fails;
  std::string text =
      '\n' +
      labelled_row(fails ? "broken" : "warning",
                   fmt::format("{}, a {} of the {}: {} of {}",
                               style.paint(fails ? Tone::Bad : Tone::Warning, row.rule->name),
                               audit_facts.kind(), name_of(row.side), with_commas(row.tally->exceptions),
                               counted(row.tally->instances, "instance")));
  text += style.prose_row("first", place_of_breach(first, audit) + ": " + first.fault) +
          style.prose_row("sent", first.message) + style.prose_row("retail", row.rule->sentence) +
          style.prose_row("harm", audit_facts.harm);
  if (const std::string_view how = row.known_of_ace(); !how.empty())
    text += style.prose_row("known", fmt::format("ACE is known to break this rule: {}.", how));
  return text;
}

std::string names_by_side(const std::vector<audit::RuleResult>& rows, bool with_counts,
                          const TerminalStyle& style) {
  std::vector<std::string> lines;
  for (const sender::Side side : catalogue::kSides) {
    std::vector<std::string> phrases;
    for (const audit::RuleResult& row : rows) {
      if (row.side != side) continue;
      phrases.push_back(fmt::format("{}{}{}", phrases.empty() ? fmt::format("{}: ", name_of(side)) : "",
                                    row.rule->name,
                                    with_counts ? " (" + with_commas(row.tally->instances) + ')' : ""));
    }
    if (!phrases.empty()) lines.push_back(phrases_in_lines(phrases, style));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

Json audited_rule_json(const audit::RuleResult& row) {
  const std::optional<sender::Breach>& first = row.tally->first;
  Json json{{"name", row.rule->name},
            {"side", name_of(row.side)},
            {"kind", row.rule->audit_facts->kind()},
            {"instances", row.tally->instances},
            {"exceptions", row.tally->exceptions},
            {"first_frame", first ? Json(first->frame) : Json()},
            {"standing", audit::kRuleStatusNames[raw(row.status)]}};
  if (!first) return json;
  json.update({{"capture", first->capture},
               {"visit", first->visit},
               {"frames", row.tally->frames},
               {"fault", first->fault},
               {"sent", first->message},
               {"retail", row.rule->sentence},
               {"harm", row.rule->audit_facts->harm},
               {"known_of_ace", !row.known_of_ace().empty()}});
  return json;
}

// "raw-speed (client) and header-style (server)".
std::string some_rules_of(std::span<const audit::RuleResult> rows) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (const audit::RuleResult& row : rows.first(std::min(rows.size(), kMostNamed)))
    names.push_back(fmt::format("{} ({})", row.rule->name, name_of(row.side)));
  if (rows.size() > kMostNamed) names.push_back(fmt::format("{} more", rows.size() - kMostNamed));
  return join_words(std::vector<std::string_view>(names.begin(), names.end()));
}

}  // namespace

Brief brief_of(const audit::Audit& audit, const TerminalStyle& style) {
  const std::vector<audit::RuleResult> failing = audit.rows(RuleStatus::Fails),
                                       warning = audit.rows(RuleStatus::Warns);
  Brief brief{.amount = counted(audit.judged(), "instance"),
              .tested = audit.choices.side ? "" : "both sides' messages"};
  if (failing.empty()) {
    for (const audit::RuleResult& row : warning) {
      const sender::Breach& first = *row.tally->first;
      brief.last_rows += style.prose_row(
          "warning",
          fmt::format("{}, in {}: {}", row.rule->name, place_of_breach(first, audit), first.fault) +
              "; see acreplay explain " + std::string(row.rule->name));
    }
    if (audit.judged() > 0) brief.last_rows += not_shown_row(audit, style);
    return brief;
  }
  const audit::RuleResult& row = failing.front();
  const sender::Breach& first = *row.tally->first;
  brief.headline = fmt::format("the {} sends what retail does not: {}", name_of(row.side), first.fault);
  brief.rows =
      style.prose_row("where", fmt::format("{}; the rule is broken in {} of {}",
                                           place_of_breach(first, audit), with_commas(row.tally->exceptions),
                                           counted(row.tally->instances, "instance"))) +
      style.prose_row("sent", first.message) + style.prose_row("harm", row.rule->audit_facts->harm);
  if (!row.known_of_ace().empty()) {
    const char* advice =
        audit.shows_motion(sender::Side::Client) ? ". To judge only your client, add --side client" : "";
    brief.last_rows = style.prose_row("ACE", std::string("ACE is known to do so") + advice);
  }
  std::string others = failing.size() > 1 ? "broken: " + some_rules_of(std::span(failing).subspan(1)) : "";
  if (!warning.empty()) others += (others.empty() ? "" : "; ") + counted(warning.size(), "warning");
  brief.last_rows += style.prose_row("also", others);
  return brief;
}

std::string detail_rows(const audit::Audit& audit, const TerminalStyle& style) {
  std::string text;
  if (audit.visits > 1)
    text += labelled_row("visits", with_commas(audit.visits) + ", summed; --client picks one");
  std::vector<audit::RuleResult> broken = audit.rows(RuleStatus::Fails);
  std::ranges::copy(audit.rows(RuleStatus::Warns), std::back_inserter(broken));
  std::vector<std::string_view> of_ace;
  for (const audit::RuleResult& row : broken) {
    text += breach_rows(row, audit, style);
    if (!row.known_of_ace().empty()) of_ace.push_back(row.rule->name);
  }
  if (!broken.empty()) text += '\n';
  if (audit.judged() == 0) return text;
  if (const std::string kept = names_by_side(audit.rows(RuleStatus::Holds), true, style); !kept.empty())
    text += labelled_row("kept", kept);
  if (const std::string unseen = names_by_side(audit.rows(RuleStatus::NotShown), false, style);
      !unseen.empty())
    text += labelled_row("not shown", unseen);
  if (!of_ace.empty()) {
    text += labelled_row(
        "ACE",
        fmt::format(
            "to test only a client, add --side client; to pass over what is known of ACE, add\n--allow {}",
            fmt::join(of_ace, ",")));
  }
  return broken.empty()
             ? text
             : text + labelled_row("more", fmt::format("acreplay explain {}", broken.front().rule->name));
}

void add_details(const audit::Audit& audit, Json& json) {
  json["rules"] = Json::array();
  for (const audit::RuleResult& row : audit.rows()) json["rules"].push_back(audited_rule_json(row));
  json["visits"] = {{"all", audit.visits}, {"ace", audit.of_ace}};
  if (const std::vector<audit::RuleResult> failing = audit.rows(RuleStatus::Fails); !failing.empty()) {
    const sender::Breach& first = *failing.front().tally->first;
    json["first"] = {{"side", name_of(failing.front().side)},
                     {"capture", first.capture},
                     {"visit", first.visit},
                     {"frame", first.frame},
                     {"fault", first.fault},
                     {"sent", first.message}};
  }
}

}  // namespace acreplay::check_report
