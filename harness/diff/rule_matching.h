// Applies rules to two traces. Their contexts are looked for in the whole traces, before any filter.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "decoders/rules/rules.h"
#include "decoders/trace/trace.h"
#include "harness/diff/compare.h"

namespace acreplay::inline diff {

// The calls that `extra` and `missing` rules take out of one trace. Empty if there are none.
using Dropped = std::vector<bool>;

class RuleMatcher {
 public:
  // Borrows all three; `rules` may be null. `same_extent` says that the traces begin and end together.
  RuleMatcher(const UserRules* rules, const Trace& expected, const Trace& actual, bool same_extent);

  const Dropped& dropped_from_expected() const { return dropped_expected_; }
  const Dropped& dropped_from_actual() const { return dropped_actual_; }
  // Whether a rule lets one side have calls that the other lacks, so that the other's gaps are no longer
  // exact.
  bool lets_only_expected_have(FunctionSet functions) const { return !(only_expected_ & functions).empty(); }
  bool lets_only_actual_have(FunctionSet functions) const { return !(only_actual_ & functions).empty(); }

  // The fields that some `changed` rule may excuse.
  const FieldSet& excusable() const { return excusable_; }
  // Those of the `differing` fields of two calls, given by their indices, that no rule excuses.
  FieldMask unexcused(std::size_t expected, std::size_t actual, FieldMask differing) const;
  // Counts the rules that excuse them.
  void count_excuses(std::size_t expected, std::size_t actual, FieldMask differing);

  std::vector<RuleUse> uses(FunctionSet compared) const;

 private:
  void drop_calls(std::size_t index, bool same_extent);
  FieldMask excused_by(const UserRule& rule, std::size_t expected, std::size_t actual) const;

  const UserRules* rules_;
  const Trace& expected_;
  const Trace& actual_;
  Dropped dropped_expected_, dropped_actual_;
  FunctionSet only_expected_, only_actual_;
  FieldSet excusable_;
  std::array<std::vector<std::size_t>, kFunctions.size()> changed_rules_;
  std::vector<std::uint64_t> fired_;
};

// The narrowest rule that would accept a divergence of these traces, as text; two for a replaced call.
// Empty if no rule can. Its name is none of those in `taken`, which may be null.
std::string offer_rule(const Divergence& divergence, const Trace& expected, const Trace& actual,
                       const UserRules* taken);

}  // namespace acreplay::inline diff
