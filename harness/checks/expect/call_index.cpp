#include "harness/checks/expect/call_index.h"

#include <algorithm>

namespace acreplay::expect {
namespace {

CallIndex::Places within(CallIndex::Places places, CallRange range) {
  const auto first = std::ranges::lower_bound(places, range.begin);
  return {first, std::lower_bound(first, places.end(), range.end)};
}

}  // namespace

CallIndex::CallIndex(const Trace& trace)
    : trace_(trace), by_function_(kFunctions.size()), always_given_(kFunctions.size(), ~FieldMask{0}) {
  for (const Trace::Shape& shape : trace.shapes()) always_given_.at(raw(shape.function)) &= shape.fields;
  for (std::uint32_t place = 0; place < trace.size(); ++place)
    by_function_[raw(trace.function(place))].push_back(place);
}

CallIndex::Places CallIndex::of(Function function, CallRange range) const {
  return within(by_function_[raw(function)], range);
}

bool CallIndex::has_any(FunctionSet functions, CallRange range) const {
  return std::ranges::any_of((functions & trace_.occurring()).list(),
                             [&](Function function) { return !of(function, range).empty(); });
}

CallIndex::Places CallIndex::narrowed(Function function, std::size_t field, FieldValue value,
                                      CallRange range) {
  if ((always_given(function) & field_bit(field)) == 0) return of(function, range);
  const auto [by_value, is_new] = by_field_.try_emplace({function, field});
  if (is_new) {
    for (const std::uint32_t place : by_function_[raw(function)])
      by_value->second[trace_[place].field(field)->bits].push_back(place);
  }
  const auto found = by_value->second.find(value.bits);
  return found == by_value->second.end() ? Places() : within(found->second, range);
}

}  // namespace acreplay::expect
