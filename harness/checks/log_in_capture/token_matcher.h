// Whether a call of a log and one of a capture's replay are the same.
#pragma once

#include "harness/diff/compare.h"
#include "harness/diff/rule_matching.h"

namespace acreplay::log_in_capture {

// A call of either side, as the search needs it.
struct Token {
  std::uint32_t call = 0;  // Its index in its trace.
  Trace::ShapeId shape = 0;
  ObjectId object{};  // None in a log without guids.
  Function function{};
  bool floats = false;  // Its place among the others is a matter of timing.
};

class TokenMatcher {
 public:
  // Borrows the traces and the options' rules.
  TokenMatcher(const Trace& log, const Trace& replay, const CompareOptions& options);

  const Trace& log() const { return log_; }
  const RuleMatcher& rules() const { return rules_; }

  // Of two calls of one function: the compared fields that differ, and that no rule excuses.
  FieldMask differing(const Token& logged, const Token& replayed) const;
  // Counts the rules that a pair needs.
  void count_excuses(const Token& logged, const Token& replayed);

 private:
  FieldMask differing_before_rules(const Token& logged, const Token& replayed) const;

  const Trace& log_;
  const Trace& replay_;
  FieldSet ignored_;
  RuleMatcher rules_;
};

}  // namespace acreplay::log_in_capture
