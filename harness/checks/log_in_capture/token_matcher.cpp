#include "harness/checks/log_in_capture/token_matcher.h"

#include <bit>

#include "harness/diff/tolerance.h"

namespace acreplay::log_in_capture {

TokenMatcher::TokenMatcher(const Trace& log, const Trace& replay, const CompareOptions& options)
    : log_(log),
      replay_(replay),
      ignored_(options.ignored.fields),
      rules_(options.rules.get(), log, replay, options.extent == Extent::Whole) {
  ignored_.add(options.unsupported.fields);
  if (options.stand_in_data && log.may_be_of_the_game()) ignored_.add(data_dependent_fields());
}

FieldMask TokenMatcher::differing_before_rules(const Token& logged, const Token& replayed) const {
  const Trace::Shape& shape = log_.shapes()[logged.shape];
  const Function function = shape.function;
  const auto expected = log_.field_bits(logged.shape), actual = replay_.field_bits(replayed.shape);
  FieldMask result = 0;
  FieldMask rest = shape.fields & replay_.shapes()[replayed.shape].fields & catalogue_fields(function) &
                   ~ignored_.of(function);
  for (; rest != 0; rest &= rest - 1) {
    const auto field = static_cast<std::size_t>(std::countr_zero(rest));
    const FieldValue a{expected[field]}, b{actual[field]};
    if (a != b && !values_match(function, field, a, b) && !is_same_in_its_landblock(function, field, a, b)) {
      result |= field_bit(field);
    }
  }
  return result;
}

FieldMask TokenMatcher::differing(const Token& logged, const Token& replayed) const {
  const FieldMask fields = differing_before_rules(logged, replayed);
  return (fields & rules_.excusable().of(logged.function)) == 0
             ? fields
             : rules_.unexcused(logged.call, replayed.call, fields);
}

void TokenMatcher::count_excuses(const Token& logged, const Token& replayed) {
  if (const FieldMask fields = differing_before_rules(logged, replayed))
    rules_.count_excuses(logged.call, replayed.call, fields);
}

}  // namespace acreplay::log_in_capture
