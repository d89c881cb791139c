// Says which calls of two sides are equal, and gives each call a symbol that mostly says so by itself.
#pragma once

#include <vector>

#include "harness/diff/alignment.h"
#include "harness/diff/edit_script.h"
#include "harness/diff/rule_matching.h"

namespace acreplay::inline diff {

class CallMatcher {
 public:
  // Borrows both. Of the alignment it reads only the sides and the fields that are left out.
  CallMatcher(const Alignment& sides, const RuleMatcher& rules);
  CallMatcher(const CallMatcher&) = delete;
  CallMatcher& operator=(const CallMatcher&) = delete;

  // a is the expected side, and b the actual.
  const SymbolStrings& strings() const { return strings_; }
  // Whether only calls of the same tick can be equal, and each side's ticks never fall.
  bool splits_by_tick() const;

  // For two calls of one function: the compared fields that differ, before and after rules.
  FieldMask differing(std::uint32_t expected, std::uint32_t actual) const;
  FieldMask unexcused(std::uint32_t expected, std::uint32_t actual) const;

 private:
  const Alignment& sides_;
  const RuleMatcher& rules_;
  std::vector<Symbol> expected_, actual_;
  SymbolStrings strings_;
  bool ticks_always_count_ = false;
};

}  // namespace acreplay::inline diff
