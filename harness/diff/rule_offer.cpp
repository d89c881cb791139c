#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/rules/rules.h"
#include "harness/diff/rule_matching.h"

namespace acreplay::inline diff {
namespace {

UserRule named_rule(UserRule::Difference difference, Function function, const UserRules* taken) {
  constexpr std::array<std::string_view, 3> kPrefixes{"extra-", "missing-", "changed-"};
  const std::string_view full = info(function).name;
  const std::string stem =
      std::string(kPrefixes[raw(difference)]) + lowered(full.substr(full.rfind(':') + 1));
  UserRule rule{.name = stem, .reason = "(say why this is harmless)", .difference = difference};
  const auto has_name = [&](const UserRule& other) { return equal_ignoring_case(other.name, rule.name); };
  for (int number = 2; taken != nullptr && std::ranges::any_of(taken->rules, has_name); ++number) {
    rule.name = stem + '-' + std::to_string(number);
  }
  return rule;
}

CallPattern pattern_of(const LoggedCall& call, FieldMask fields) {
  return {.call = {.function = call.function, .present = call.present & fields, .values = call.values}};
}

UserRule rule_for_run(UserRule::Difference difference, const Trace& trace, std::size_t first,
                      std::size_t count, const UserRules* taken) {
  UserRule rule = named_rule(difference, trace.function(first), taken);
  const std::size_t end = std::min(first + count, trace.size());
  if (first > 0) rule.after.push_back(pattern_of(trace[first - 1], 0));
  for (std::size_t index = first; index < end; ++index)
    rule.calls.push_back(pattern_of(trace[index], ~FieldMask{0}));
  if (end < trace.size()) rule.before.push_back(pattern_of(trace[end], 0));
  return rule;
}

UserRule rule_for_change(const Divergence& divergence, const UserRules* taken) {
  const LoggedCall& expected = divergence.expected->call;
  UserRule rule = named_rule(UserRule::Difference::Changed, expected.function, taken);
  const std::optional<std::size_t> motion = find_field(expected.function, "motion");
  rule.calls.push_back(pattern_of(expected, motion ? field_bit(*motion) & ~divergence.fields : 0));
  for (const std::size_t field : fields_in(divergence.fields)) {
    rule.fields.push_back({field, expected.field(field), divergence.actual->call.field(field)});
  }
  return rule;
}

}  // namespace

std::string offer_rule(const Divergence& divergence, const Trace& expected, const Trace& actual,
                       const UserRules* taken) {
  constexpr std::size_t kMostCallsOffered = 32;
  // Rules know only the catalogue.
  const auto is_own = [](const Trace::Shape& shape) { return shape.own != nullptr; };
  if (std::ranges::any_of(expected.shapes(), is_own) || std::ranges::any_of(actual.shapes(), is_own))
    return {};
  const std::size_t count = std::min(divergence.run, kMostCallsOffered);
  const auto missing = [&] {
    return rule_text(
        rule_for_run(UserRule::Difference::Missing, expected, divergence.expected->index, count, taken));
  };
  const auto extra = [&] {
    return rule_text(
        rule_for_run(UserRule::Difference::Extra, actual, divergence.actual->index, count, taken));
  };
  switch (divergence.kind) {
    case Divergence::Kind::Changed: return rule_text(rule_for_change(divergence, taken));
    case Divergence::Kind::Missing: return missing();
    case Divergence::Kind::Extra: return extra();
    case Divergence::Kind::Replaced: return missing() + extra();
    case Divergence::Kind::Gap: break;
  }
  return {};
}

}  // namespace acreplay::inline diff
