#include "decoders/rules/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "decoders/io/input_error.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/hit_values.h"

namespace acreplay::inline rules {
namespace {

constexpr std::array<std::string_view, 3> kDifferenceWords{"extra", "missing", "changed"};
constexpr std::array<std::string_view, 9> kRuleWords{"accept",  "known", "reason", "extra", "missing",
                                                     "changed", "field", "after",  "before"};

class RulesParser {
 public:
  RulesParser(const std::string& name, std::string_view bytes) : lines_(name, bytes) {}

  UserRules parse() {
    while (const auto line = lines_.next()) {
      std::string_view text = trim(*line);
      if (text.empty() || text.starts_with('#')) continue;
      const std::string word = lowered(without_colon(take_word(text)));
      read_line(word, trim(word == "reason" ? text : text.substr(0, text.find('#'))));
    }
    if (!rules_.rules.empty()) finish_rule();
    return std::move(rules_);
  }

 private:
  static std::string_view without_colon(std::string_view word) {
    return word.ends_with(':') ? word.substr(0, word.size() - 1) : word;
  }

  [[noreturn]] void refuse(const std::string& problem, const std::string& cure) const {
    throw InputError(lines_.where(), problem, cure);
  }

  UserRule& rule() { return rules_.rules.back(); }

  void read_line(const std::string& word, std::string_view rest) {
    if (std::ranges::find(kRuleWords, word) == kRuleWords.end()) {
      refuse("unknown word " + in_quotes(word), suggest(word, kRuleWords));
    }
    if (word == "accept" || word == "known") return begin_rule(word == "known", rest);
    if (rules_.rules.empty()) refuse("no rule has begun", "begin one with 'accept NAME' or 'known NAME'");
    if (++lines_of_rule_ > UserRules::kMostLinesOfARule) {
      refuse("a rule of over " + counted(UserRules::kMostLinesOfARule, "line"), "split it");
    }
    if (word == "reason") {
      rule().reason += (rule().reason.empty() ? "" : " ") + printable(rest);
    } else if (word == "field") {
      read_excuse(rest);
    } else if (word == "after" || word == "before") {
      (word == "after" ? rule().after : rule().before).push_back(read_pattern(rest));
    } else {
      read_difference(word, rest);
    }
  }

  void begin_rule(bool is_known_bug, std::string_view rest) {
    if (!rules_.rules.empty()) finish_rule();
    const std::string name = printable(without_colon(take_word(rest)));
    if (name.empty() || !trim(rest).empty())
      refuse("a rule's name is one word", "write it as 'accept my-rule'");
    const auto same_name = [&](const UserRule& other) { return equal_ignoring_case(other.name, name); };
    if (std::ranges::any_of(rules_.rules, same_name))
      refuse("a second rule " + in_quotes(name), "rename one");
    if (rules_.rules.size() == UserRules::kMostRules) {
      refuse("more than " + counted(UserRules::kMostRules, "rule"),
             "use --ignore for a whole function or field");
    }
    rules_.rules.push_back({.name = name, .is_known_bug = is_known_bug});
    rule_place_ = lines_.where();
    lines_of_rule_ = 0;
  }

  void finish_rule() {
    const auto require = [&](bool holds, std::string_view lack, const char* cure) {
      if (!holds) throw InputError(rule_place_, fmt::format("the rule '{}' {}", rule().name, lack), cure);
    };
    require(!rule().reason.empty(), "has no reason", "add a line 'reason WHY'");
    require(!rule().calls.empty(), "names no difference", "add a line 'extra', 'missing' or 'changed'");
    require(rule().difference != UserRule::Difference::Changed || !rule().fields.empty(), "names no field",
            "add a line 'field NAME expected=VALUE actual=VALUE'");
  }

  void read_difference(std::string_view word, std::string_view rest) {
    const auto difference = static_cast<UserRule::Difference>(std::ranges::find(kDifferenceWords, word) -
                                                              kDifferenceWords.begin());
    if (!rule().calls.empty() &&
        (difference != rule().difference || difference == UserRule::Difference::Changed)) {
      refuse("a rule holds one difference", "begin another rule for this one");
    }
    rule().difference = difference;
    rule().calls.push_back(read_pattern(rest));
    if (rule().calls.back().repeats) {
      refuse("'...' is for 'after' and 'before'", "write one line for each call, so that no other is hidden");
    }
  }

  CallPattern read_pattern(std::string_view text) const {
    const std::string_view name = without_colon(take_word(text));
    const std::optional<Function> function = find_function(name);
    if (!function) refuse("unknown function " + in_quotes(name), suggest_function(name));
    CallPattern pattern{.call = {.function = *function}};
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
      pattern.repeats = pattern.repeats || word == "...";
      if (word == "...") continue;
      const auto [key, value] = key_and_value(word);
      const std::size_t field = read_field(*function, key);
      if (pattern.call.field(field)) refuse(in_quotes(key) + " is given twice", "keep one");
      pattern.call.set(field, read_value(*function, field, value));
    }
    return pattern;
  }

  void read_excuse(std::string_view text) {
    if (rule().calls.empty() || rule().difference != UserRule::Difference::Changed) {
      refuse("'field' belongs to a changed call", "put a line 'changed FUNCTION' before it");
    }
    const Function function = rule().calls.front().call.function;
    FieldExcuse excuse{.field = read_field(function, take_word(text))};
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
      const auto [key, value] = key_and_value(word);
      const bool is_expected = equal_ignoring_case(key, "expected");
      if (!is_expected && !equal_ignoring_case(key, "actual")) {
        refuse("unknown key " + in_quotes(key), "use expected or actual");
      }
      (is_expected ? excuse.expected : excuse.actual) = read_value(function, excuse.field, value);
    }
    rule().fields.push_back(excuse);
  }

  std::pair<std::string_view, std::string_view> key_and_value(std::string_view word) const {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos)
      refuse(in_quotes(word) + " is not key=value", "put no blank around '='");
    return {word.substr(0, equals), word.substr(equals + 1)};
  }

  std::size_t read_field(Function function, std::string_view name) const {
    if (const auto field = find_field(function, name)) return *field;
    const FieldMask fields = catalogue_fields(function) | field_bit(kObjectField) | field_bit(kTickField);
    refuse(fmt::format("{} has no field {}", info(function).name, in_quotes(name)),
           suggest(name, field_names(function, fields)));
  }

  // Spelt as in a trace, so that a line can be pasted; a motion may also be named.
  FieldValue read_value(Function function, std::size_t field, std::string_view text) const {
    const bool is_motion = is_motion_field(function, field);
    if (const auto motion = is_motion ? find_motion(text, Numbering::Of2013) : std::nullopt) {
      return FieldValue::of(*motion);
    }
    const auto scan = field == kTickField               ? scan_tick
                      : is_float_field(function, field) ? scan_float
                                                        : scan_integer;
    const std::optional<ScannedValue> value = scan(text);
    if (value && value->length == text.size()) return FieldValue::of(value->bits);
    refuse(
        fmt::format("cannot read {} as {}", in_quotes(text), field_name(function, field)),
        is_motion ? "write a motion's name or its hex value" : "write it as a trace does: integers are hex");
  }

  LineReader lines_;
  UserRules rules_;
  std::string rule_place_;
  std::size_t lines_of_rule_ = 0;
};

std::string rule_value_text(Function function, std::size_t field, FieldValue value) {
  if (is_float_field(function, field) || field == kTickField) return value_text(function, field, value);
  const Motion motion{value.bits};
  const std::string_view name =
      is_motion_field(function, field) ? motion_name(motion, Numbering::Of2013) : "";
  if (!name.empty() && value.bits != 0 && name == motion_name(motion, Numbering::Late))
    return std::string(name);
  return value.bits < 10 ? std::to_string(value.bits) : fmt::format("0x{:x}", value.bits);
}

std::string pattern_lines(std::string_view word, const std::vector<CallPattern>& patterns) {
  std::string text;
  for (const CallPattern& pattern : patterns) {
    const Function function = pattern.call.function;
    text += fmt::format("  {:<7} {}", word, info(function).name);
    for (const std::size_t field : fields_in(pattern.call.known_fields())) {
      text += fmt::format(" {}={}", field_name(function, field),
                          rule_value_text(function, field, *pattern.call.field(field)));
    }
    text += pattern.repeats ? " ...\n" : "\n";
  }
  return text;
}

}  // namespace

UserRules parse_rules(const std::string& name, std::string_view bytes) {
  return RulesParser(name, bytes).parse();
}

UserRules read_rules(const InputFile& file) {
  return parse_rules(file.name(), read_text(file, UserRules::kMostBytes));
}

std::string rule_text(const UserRule& rule) {
  std::string text =
      fmt::format("{} {}\n  reason  {}\n", rule.is_known_bug ? "known" : "accept", rule.name, rule.reason);
  text +=
      pattern_lines("after", rule.after) + pattern_lines(kDifferenceWords[raw(rule.difference)], rule.calls);
  for (const FieldExcuse& excuse : rule.fields) {
    const Function function = rule.calls.front().call.function;
    text += fmt::format("  field   {}", field_name(function, excuse.field));
    if (excuse.expected) text += " expected=" + rule_value_text(function, excuse.field, *excuse.expected);
    if (excuse.actual) text += " actual=" + rule_value_text(function, excuse.field, *excuse.actual);
    text += '\n';
  }
  return text + pattern_lines("before", rule.before);
}

}  // namespace acreplay::inline rules
