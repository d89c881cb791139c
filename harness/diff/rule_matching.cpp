#include "harness/diff/rule_matching.h"

#include <algorithm>
#include <map>

#include "harness/diff/tolerance.h"

namespace acreplay::inline diff {
namespace {

// A field that the call lacks is unknown, and so cannot contradict the pattern.
bool fits_pattern(const CallPattern& pattern, const Trace& trace, std::size_t index) {
  if (index >= trace.size() || trace.function(index) != pattern.call.function) return false;
  return pattern.call.known_fields() == 0 || differing_fields(pattern.call, trace[index]) == 0;
}

// Walks away from the difference, by `step`. An index before the first call wraps, and fits nothing.
template <class Iterator>
bool fits_context(Iterator pattern, const Iterator& end, const Trace& trace, std::size_t index,
                  std::size_t step) {
  constexpr std::size_t kMostRepeats = 256;
  for (; pattern != end; ++pattern) {
    std::size_t taken = 0;
    for (; taken < (pattern->repeats ? kMostRepeats : 1) && fits_pattern(*pattern, trace, index); ++taken) {
      index += step;
    }
    if (taken == 0 && !pattern->repeats) return false;
  }
  return true;
}

bool has_context(const UserRule& rule, const Trace& trace, std::size_t index) {
  return fits_context(rule.after.rbegin(), rule.after.rend(), trace, index - 1, ~std::size_t{0}) &&
         fits_context(rule.before.begin(), rule.before.end(), trace, index + rule.calls.size(), 1);
}

// Where the rule's calls begin, leaving out those that an earlier rule took.
std::vector<std::size_t> occurrences(const UserRule& rule, const Trace& trace, const Dropped& dropped) {
  std::vector<std::size_t> starts;
  if (!trace.occurring().has(rule.calls.front().call.function)) return starts;
  for (std::size_t index = 0; index < trace.size(); ++index) {
    std::size_t length = 0;
    while (length < rule.calls.size() && fits_pattern(rule.calls[length], trace, index + length) &&
           (dropped.empty() || !dropped[index + length])) {
      ++length;
    }
    if (length < rule.calls.size() || !has_context(rule, trace, index)) continue;
    starts.push_back(index);
    index += length - 1;
  }
  return starts;
}

// Those of `own` that the other trace does not have as well, at the same tick and for the same object.
std::vector<std::size_t> surplus(const Trace& trace, const std::vector<std::size_t>& own, const Trace& other,
                                 const std::vector<std::size_t>& others) {
  const bool ticks = trace.has_ticks() && other.has_ticks();
  const bool objects = trace.has_objects() && other.has_objects();
  const auto moment = [&](const Trace::Entry& call) {
    return std::pair(ticks ? call.tick : 0, objects ? call.object : 0);
  };
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::int64_t> shared;
  for (const std::size_t index : others) ++shared[moment(other.entries()[index])];
  std::vector<std::size_t> result;
  for (const std::size_t index : own) {
    const auto found = shared.find(moment(trace.entries()[index]));
    if (found == shared.end() || --found->second < 0) result.push_back(index);
  }
  return result;
}

void mark_dropped(const UserRule& rule, const std::vector<std::size_t>& starts, const Trace& trace,
                  Dropped& dropped) {
  if (!starts.empty()) dropped.resize(trace.size());
  for (const std::size_t start : starts) {
    std::fill_n(dropped.begin() + static_cast<std::ptrdiff_t>(start), rule.calls.size(), true);
  }
}

}  // namespace

RuleMatcher::RuleMatcher(const UserRules* rules, const Trace& expected, const Trace& actual, bool same_extent)
    : rules_(rules),
      expected_(expected),
      actual_(actual),
      fired_(rules == nullptr ? 0 : rules->rules.size()) {
  for (std::size_t index = 0; index < fired_.size(); ++index) {
    const UserRule& rule = rules_->rules[index];
    if (rule.difference != UserRule::Difference::Changed) {
      drop_calls(index, same_extent);
      continue;
    }
    const Function function = rule.calls.front().call.function;
    changed_rules_[raw(function)].push_back(index);
    for (const FieldExcuse& excuse : rule.fields) excusable_.add(function, field_bit(excuse.field));
  }
}

void RuleMatcher::drop_calls(std::size_t index, bool same_extent) {
  const UserRule& rule = rules_->rules[index];
  const bool is_extra = rule.difference == UserRule::Difference::Extra;
  const Trace& trace = is_extra ? actual_ : expected_;
  const Trace& other = is_extra ? expected_ : actual_;
  Dropped& dropped = is_extra ? dropped_actual_ : dropped_expected_;
  Dropped& other_dropped = is_extra ? dropped_expected_ : dropped_actual_;
  std::vector<std::size_t> own = occurrences(rule, trace, dropped);
  const std::vector<std::size_t> others = occurrences(rule, other, other_dropped);
  for (const CallPattern& pattern : rule.calls)
    (is_extra ? only_actual_ : only_expected_).add(pattern.call.function);
  if (same_extent || others.empty() || (trace.has_ticks() && other.has_ticks())) {
    own = surplus(trace, own, other, others);
    fired_[index] = own.size();
  } else if (own.size() > others.size() || (!own.empty() && other.is_whole_run())) {
    // Nothing tells which of them the other side shares, so neither side keeps any.
    mark_dropped(rule, others, other, other_dropped);
    only_actual_ = only_expected_ = only_actual_ | only_expected_;
    fired_[index] = own.size();
  } else {
    own.clear();
  }
  mark_dropped(rule, own, trace, dropped);
}

FieldMask RuleMatcher::excused_by(const UserRule& rule, std::size_t expected, std::size_t actual) const {
  const auto fits = [&](const Trace& trace, std::size_t index) {
    return fits_pattern(rule.calls.front(), trace, index);
  };
  if (!fits(expected_, expected) ||
      !(has_context(rule, expected_, expected) || has_context(rule, actual_, actual))) {
    return 0;
  }
  const LoggedCall wanted = expected_[expected];
  const LoggedCall got = actual_[actual];
  FieldMask excused = 0;
  for (const FieldExcuse& excuse : rule.fields) {
    const auto has = [&](const LoggedCall& call, const std::optional<FieldValue>& value) {
      const std::optional<FieldValue> found = call.field(excuse.field);
      return !value || (found && values_match(call.function, excuse.field, *value, *found));
    };
    if (has(wanted, excuse.expected) && has(got, excuse.actual)) excused |= field_bit(excuse.field);
  }
  // A condition on a field that only the actual call shows must hold there.
  const FieldMask contradicted = differing_fields(rule.calls.front().call, got) & ~wanted.known_fields();
  return contradicted == 0 ? excused : 0;
}

FieldMask RuleMatcher::unexcused(std::size_t expected, std::size_t actual, FieldMask differing) const {
  for (const std::size_t index : changed_rules_[raw(expected_.function(expected))]) {
    if (differing != 0) differing &= ~excused_by(rules_->rules[index], expected, actual);
  }
  return differing;
}

void RuleMatcher::count_excuses(std::size_t expected, std::size_t actual, FieldMask differing) {
  for (const std::size_t index : changed_rules_[raw(expected_.function(expected))]) {
    const FieldMask excused = differing & excused_by(rules_->rules[index], expected, actual);
    if (excused != 0) ++fired_[index];
    differing &= ~excused;
  }
}

std::vector<RuleUse> RuleMatcher::uses(FunctionSet compared) const {
  std::vector<RuleUse> result;
  for (std::size_t i = 0; i < fired_.size(); ++i) {
    const UserRule& rule = rules_->rules[i];
    result.push_back({rule.name, rule.reason, rule.is_known_bug,
                      compared.has(rule.calls.front().call.function), fired_[i]});
  }
  return result;
}

}  // namespace acreplay::inline diff
