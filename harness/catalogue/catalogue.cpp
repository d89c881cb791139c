#include "harness/catalogue/catalogue.h"

#include <algorithm>
#include <stdexcept>

#include "decoders/io/text.h"

namespace acreplay::catalogue {
namespace {

constexpr std::string_view kAddressText =
#include "addresses.tsv.embedded"
    ;
constexpr std::string_view kRuleText =
#include "retail-rules.txt.embedded"
    ;

std::vector<std::string_view> lines_with_data(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) line = trim(line.substr(0, line.find('\r')));
  std::erase_if(lines, [](std::string_view line) { return line.empty() || line.starts_with('#'); });
  return lines;
}

std::vector<RetailFunction> read_functions() {
  std::vector<RetailFunction> functions;
  const std::vector<std::string_view> lines = lines_with_data(kAddressText);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::vector<std::string_view> columns = split(line, '\t');
    if (functions.empty() || functions.back().name != columns.at(0)) functions.push_back({columns.at(0)});
    functions.back().addresses.push_back({parse_hex32(columns.at(1)).value(),
                                          parse_hex32(columns.at(2)).value(), columns.at(3) == "predicted"});
  }
  return functions;
}

// The text is the project's own, so a mistake in it is a bug, which every test that names a rule meets.
void read_member(std::string_view key, std::string_view text, RetailRule& rule) {
  if (key == "says") {
    rule.sentence = text;
  } else if (key == "in") {
    for (const std::string_view name : split(text, ' ')) rule.functions.push_back(find_functions(name).at(0));
  } else if (key == "capture") {
    rule.in_capture = text;
  } else if (key == "log") {
    rule.in_log = text;
  } else if (key == "agree") {
    rule.ports_that_agree = split(text, ' ');
  } else if (key == "differs") {
    rule.departures.push_back({text.substr(0, text.find(':')), trim(text.substr(text.find(':') + 1))});
  } else if (key == "cases") {
    rule.cases = split(text, ' ');
  } else if (key == "binds") {
    rule.audit_facts = AuditRuleFacts{.is_habit = text.ends_with("habit")};
    for (const Side side : kSides) {
      if (text.starts_with(name_of(side))) rule.audit_facts->side = side;
    }
  } else if (key == "harm") {
    rule.audit_facts.value().harm = text;
  } else if (key == "judged") {
    rule.audit_facts.value().judged = text;
  } else {
    throw std::logic_error("retail-rules.txt has an unknown key " + in_quotes(key));
  }
}

std::vector<RetailRule> read_retail_rules() {
  std::vector<RetailRule> rules;
  std::string_view topic;
  for (std::string_view line : lines_with_data(kRuleText)) {
    const std::string_view key = take_word(line), text = trim(line);
    if (key == "topic") {
      topic = text;
    } else if (key == "rule") {
      rules.push_back({text, topic});
    } else {
      read_member(key, text, rules.at(rules.size() - 1));
    }
  }
  return rules;
}

}  // namespace

std::span<const RetailFunction> all_functions() {
  static const std::vector<RetailFunction> functions = read_functions();
  return functions;
}

std::span<const RetailRule> all_rules() {
  static const std::vector<RetailRule> rules = read_retail_rules();
  return rules;
}

std::span<const RetailRule> motion_rules() { return {all_rules().begin(), collision_rules().begin()}; }

std::span<const RetailRule> collision_rules() {
  const auto is_of_collision = [](const RetailRule& rule) { return rule.topic.starts_with("Collision"); };
  return {std::ranges::find_if(all_rules(), is_of_collision), sender_rules().begin()};
}

std::span<const RetailRule> sender_rules() {
  return {std::ranges::partition_point(all_rules(), [](const RetailRule& rule) { return !rule.audit_facts; }),
          all_rules().end()};
}

const RetailRule* find_rule(std::string_view name) {
  const auto found = std::ranges::find(all_rules(), lowered(name), &RetailRule::name);
  return found == all_rules().end() ? nullptr : &*found;
}

std::vector<const RetailFunction*> find_functions(std::string_view name) {
  std::vector<const RetailFunction*> found;
  for (const RetailFunction& function : all_functions()) {
    const std::string_view bare = function.name.substr(function.name.rfind(':') + 1);
    if (equal_ignoring_case(name, function.name) || equal_ignoring_case(name, bare))
      found.push_back(&function);
  }
  return found;
}

std::vector<const RetailRule*> rules_in(const RetailFunction& function) {
  std::vector<const RetailRule*> found;
  for (const RetailRule& rule : all_rules()) {
    if (std::ranges::count(rule.functions, &function) > 0) found.push_back(&rule);
  }
  return found;
}

}  // namespace acreplay::catalogue
