#include "reports/check/rule_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <utility>

#include "core/ids.h"
#include "decoders/io/text.h"

namespace acreplay::check_report {
namespace {

using catalogue::RetailFunction, catalogue::RetailRule;

// What a rule rests on, the strongest first.
enum class Strength : std::uint8_t { SeenInRetail, PortsAgree, DecompilationAlone };
constexpr std::array<std::string_view, 3> kStrengthNames{"retail", "ports", "decompilation"};

Strength strength_of(const RetailRule& rule) {
  if (rule.is_seen_in_retail()) return Strength::SeenInRetail;
  return rule.ports_that_agree.empty() ? Strength::DecompilationAlone : Strength::PortsAgree;
}

std::string addresses_in_words(const RetailFunction& function) {
  std::vector<std::string> each;
  each.reserve(function.addresses.size());
  for (const RetailFunction::Address& address : function.addresses) {
    each.push_back(fmt::format("0x{:08X} in 11.4186, {}0x{:08X} in 11.6096", address.of_2013,
                               address.is_predicted ? "likely " : "", address.of_last));
  }
  return fmt::to_string(fmt::join(each, "; and "));
}

std::string place_in_words(const RetailFunction& function) {
  return fmt::format("{}, at {}", function.name, addresses_in_words(function));
}

std::string sightings_in_words(const RetailRule& rule) {
  const std::string capture =
      rule.in_capture.empty() ? "" : fmt::format("a retail capture ({})", rule.in_capture);
  const std::string log = rule.in_log.empty() ? "" : fmt::format("the retail log ({})", rule.in_log);
  return capture + (capture.empty() || log.empty() ? "" : " and ") + log;
}

std::string agreeing_ports(const RetailRule& rule) {
  return join_words(rule.ports_that_agree) + (rule.ports_that_agree.size() == 1 ? " agrees" : " agree");
}

std::string witnesses_in_words(const RetailRule& rule) {
  if (rule.audit_facts && rule.is_seen_in_retail())
    return fmt::format("A retail capture never breaks it, in {}.", rule.in_capture);
  const std::string ports = agreeing_ports(rule);
  switch (strength_of(rule)) {
    case Strength::SeenInRetail:
      return fmt::format("Read from the decompilation, and seen in {}.{}", sightings_in_words(rule),
                         rule.ports_that_agree.empty() ? "" : ' ' + ports + '.');
    case Strength::PortsAgree:
      return fmt::format("Read from the decompilation, and {}. No recording of retail shows it.", ports);
    default:
      return "This rests on the decompilation alone: no recording of retail shows it, and no port is known "
             "to confirm it.";
  }
}

Json function_json(const RetailFunction& function) {
  Json addresses = Json::array();
  for (const RetailFunction::Address& address : function.addresses) {
    addresses.push_back({{"11.4186", fmt::format("0x{:08X}", address.of_2013)},
                         {"11.6096", fmt::format("0x{:08X}", address.of_last)},
                         {"predicted", address.is_predicted}});
  }
  return {{"name", function.name}, {"addresses", addresses}};
}

std::size_t count_of(Strength strength) {
  return static_cast<std::size_t>(std::ranges::count(catalogue::motion_rules(), strength, strength_of));
}

std::string tally_in_words() {
  return fmt::format(
      "Of the {} rules of motion, {} are seen in a recording of retail. For {} more, another port agrees. "
      "The other {} "
      "rest on the decompilation alone. None of the {} rules of collision has been compared with a running "
      "client.",
      catalogue::motion_rules().size(), count_of(Strength::SeenInRetail), count_of(Strength::PortsAgree),
      count_of(Strength::DecompilationAlone), catalogue::collision_rules().size());
}

std::string duty_in_words(const catalogue::AuditRuleFacts& audit_facts) {
  return fmt::format("A {} of {}: breaking it {}.", audit_facts.kind(),
                     audit_facts.side ? "the " + std::string(name_of(*audit_facts.side)) : "both sides",
                     audit_facts.is_habit ? "warns" : "fails an audit");
}

std::string rule_as_markdown(const RetailRule& rule) {
  std::string text = fmt::format("\n### {}\n\n{}\n\n", rule.name, rule.sentence);
  if (rule.audit_facts) {
    text += fmt::format("- {} Harm: {}\n", duty_in_words(*rule.audit_facts), rule.audit_facts->harm);
    if (!rule.audit_facts->judged.empty()) text += fmt::format("- Judged: {}\n", rule.audit_facts->judged);
  }
  for (const RetailFunction* function : rule.functions)
    text += fmt::format("- In `{}`, at {}.\n", function->name, addresses_in_words(*function));
  text += "- " + witnesses_in_words(rule) + '\n';
  for (const RetailRule::Departure& departure : rule.departures)
    text += fmt::format("- {} differs: {}.\n", departure.port, departure.how);
  return rule.audit_facts ? text : text + fmt::format("- Cases: `{}`.\n", fmt::join(rule.cases, "`, `"));
}

}  // namespace

std::string brief_rule_rows(const RetailRule& rule, const TerminalStyle& style) {
  std::string source;
  if (!rule.functions.empty()) {
    const RetailFunction& function = *rule.functions.front();
    source = fmt::format("{}, 0x{:08X} in 11.4186; ", function.name, function.addresses.front().of_2013);
  }
  switch (strength_of(rule)) {
    case Strength::SeenInRetail:
      source += rule.in_capture.empty() ? "a retail log confirms it" : "a retail capture confirms it";
      break;
    case Strength::PortsAgree: source += "from the decompilation, and " + agreeing_ports(rule); break;
    case Strength::DecompilationAlone: source += "from the decompilation alone"; break;
  }
  return style.prose_row("rule", fmt::format("{}: {}", rule.name, rule.sentence)) +
         style.prose_row("source", source);
}

std::string broken_rule_rows(const RetailRule& rule, const TerminalStyle& style) {
  return style.prose_row("rule", fmt::format("{}: {}", rule.name, rule.sentence)) +
         style.prose_row("source", place_in_words(*rule.functions.front())) +
         style.prose_row("", witnesses_in_words(rule)) +
         labelled_row("", fmt::format("More: acreplay explain {}", rule.name));
}

std::string render_rule(const RetailRule& rule, const TerminalStyle& style) {
  std::string text = style.paint(Tone::Strong, rule.name) + "\n\n" + style.prose_row("rule", rule.sentence);
  if (rule.audit_facts) {
    text += style.prose_row("kind", duty_in_words(*rule.audit_facts)) +
            style.prose_row("judged", rule.audit_facts->judged) +
            style.prose_row("harm", rule.audit_facts->harm);
  }
  std::string_view label = "in";
  for (const RetailFunction* function : rule.functions)
    text += style.prose_row(std::exchange(label, ""), place_in_words(*function));
  text += style.prose_row("witnesses", witnesses_in_words(rule));
  label = "differs";
  for (const RetailRule::Departure& departure : rule.departures)
    text += style.prose_row(std::exchange(label, ""), fmt::format("{}: {}", departure.port, departure.how));
  if (rule.audit_facts) return text + labelled_row("to test", "acreplay audit YOUR_CAPTURE");
  return text + style.prose_row("cases", fmt::to_string(fmt::join(rule.cases, ", "))) +
         labelled_row("to test",
                      fmt::format("acreplay run --filter '{}' --port YOUR_PORT", rule.cases.front()));
}

std::string render_function(const RetailFunction& function, const TerminalStyle& style) {
  std::string text =
      style.paint(Tone::Strong, function.name) + "\n\n" + style.prose_row("at", addresses_in_words(function));
  const std::vector<const RetailRule*> rules = catalogue::rules_in(function);
  if (rules.empty()) return text + labelled_row("rules", "no rule is listed for this function");
  for (const RetailRule* rule : rules)
    text += '\n' + style.prose_row("rule", fmt::format("{}: {}", rule->name, rule->sentence)) +
            style.prose_row("", witnesses_in_words(*rule));
  return text + '\n' + labelled_row("next", fmt::format("acreplay explain {}", rules.front()->name));
}

std::string render_rule_list(const TerminalStyle& style) {
  std::string text;
  std::string_view topic;
  for (const RetailRule& rule : catalogue::all_rules()) {
    if (std::exchange(topic, rule.topic) != rule.topic)
      text += (text.empty() ? "" : "\n") + style.paint(Tone::Strong, topic) + '\n';
    text += fmt::format("  {:<32}{}\n", rule.name,
                        rule.audit_facts ? rule.audit_facts->kind() : rule.functions.front()->name);
  }
  return text + '\n' + style.prose_row("strength", tally_in_words()) +
         labelled_row("next", "acreplay explain RULE");
}

std::string rules_as_markdown() {
  std::string text = R"(# Retail's rules

These are the rules of the game's motion system and collision that a port can get wrong, each with where it comes from.
`acreplay explain RULE` prints one, and `acreplay explain FUNCTION` those of a function. A divergence names its rule
where it can be told. [The motion system](reference/motion.md) says how the parts fit together.

The last three parts, from [What both sides send](#what-both-sides-send), are the rules of an audit.
The [glossary](glossary.md) explains the words that the rules use.

Every rule of motion and collision was read from a public decompilation of the client of September 2013, 11.4186. The last client is 11.6096.
The addresses have not been tried in a running client, and a "likely" one is of a function that changed between the two.

| witness | what it is worth |
|---|---|
| a retail capture, the retail log | Retail itself did so. Both are short: see the README |
| GDLE, ACE | These servers were run on the reference scenarios. GDLE, with its known departures corrected, wrote the reference traces |
| Dereth, OpenAC | These clients were read, and not run |

All four ports descend from the same client. So where they agree we have not misread it, but its decompiler may still
have. A port that a rule does not name was not looked at.

)" + tally_in_words() +
                     "\n\nThis page is written by `acreplay explain --markdown`, from "
                     "`harness/catalogue/retail-rules.txt`.\n";
  std::string_view topic;
  for (const RetailRule& rule : catalogue::all_rules()) {
    if (std::exchange(topic, rule.topic) != rule.topic) text += fmt::format("\n## {}\n", topic);
    text += rule_as_markdown(rule);
  }
  return text;
}

Json rule_json(const RetailRule& rule) {
  const auto or_null = [](std::string_view text) { return text.empty() ? Json() : Json(text); };
  Json json{{"name", rule.name},
            {"says", rule.sentence},
            {"topic", rule.topic},
            {"functions", Json::array()},
            {"strength", kStrengthNames[raw(strength_of(rule))]},
            {"capture", or_null(rule.in_capture)},
            {"log", or_null(rule.in_log)},
            {"agree", rule.ports_that_agree},
            {"differ", Json::array()},
            {"cases", rule.cases}};
  if (const std::optional<catalogue::AuditRuleFacts>& audit_facts = rule.audit_facts) {
    json.update({{"side", audit_facts->side ? name_of(*audit_facts->side) : "both"},
                 {"kind", audit_facts->kind()},
                 {"judged", or_null(audit_facts->judged)},
                 {"harm", audit_facts->harm}});
  }
  for (const RetailFunction* function : rule.functions) json["functions"].push_back(function_json(*function));
  for (const RetailRule::Departure& departure : rule.departures)
    json["differ"].push_back({{"port", departure.port}, {"how", departure.how}});
  return json;
}

std::string explanation_json_text(std::span<const RetailFunction* const> functions,
                                  std::span<const RetailRule* const> rules) {
  Json json{{"functions", Json::array()}, {"rules", Json::array()}};
  for (const RetailFunction* function : functions) json["functions"].push_back(function_json(*function));
  for (const RetailRule* rule : rules) json["rules"].push_back(rule_json(*rule));
  return json_text(json);
}

}  // namespace acreplay::check_report
