// Finds the calls of a trace by their function, or by the value of a field, without going through the others.
#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "decoders/trace/trace.h"

namespace acreplay::expect {

// The calls of a trace from `begin` up to `end`.
struct CallRange {
  std::size_t begin = 0, end = 0;
};

class CallIndex {
 public:
  using Places = std::span<const std::uint32_t>;  // In the trace, rising.

  explicit CallIndex(const Trace& trace);  // Borrows it.

  Places of(Function function, CallRange range) const;
  bool has_any(FunctionSet functions, CallRange range) const;
  // The fields that every call of the function has.
  FieldMask always_given(Function function) const { return always_given_[raw(function)]; }
  // Those with exactly that value; or all of the function's, if some lack the field.
  Places narrowed(Function function, std::size_t field, FieldValue value, CallRange range);

 private:
  using ByValue = std::unordered_map<std::uint32_t, std::vector<std::uint32_t>>;

  const Trace& trace_;
  std::vector<std::vector<std::uint32_t>> by_function_;
  std::vector<FieldMask> always_given_;
  std::map<std::pair<Function, std::size_t>, ByValue> by_field_;  // Each is made when it is first asked for.
};

}  // namespace acreplay::expect
