#include "harness/diff/tolerance.h"

#include <bit>
#include <cmath>

#include "core/cells.h"
#include "decoders/trace/call_text.h"

namespace acreplay::inline diff {

bool floats_match(float expected, float actual) {
  if (!std::isfinite(expected) || !std::isfinite(actual)) {
    return expected == actual || (std::isnan(expected) && std::isnan(actual));
  }
  const double wanted = expected;
  return std::abs(wanted - actual) <= kAbsoluteTolerance + kRelativeTolerance * std::abs(wanted);
}

bool values_match(Function function, std::size_t field, FieldValue expected, FieldValue actual) {
  if (expected == actual) return true;
  if (!is_float_field(function, field)) return false;
  const double apart = double{expected.as_float()} - actual.as_float();
  if (has_own_tolerance(function) && std::isfinite(apart)) {
    if (function == Function::Answer_Offset)
      return std::abs(apart) <= kStepTolerance + kRelativeTolerance * std::abs(expected.as_float());
    if (field == info(function).find_field("heading"))
      return std::abs(std::remainder(apart, 360.0)) <= kHeadingToleranceDegrees;
  }
  return floats_match(expected.as_float(), actual.as_float());
}

bool values_match(Function function, const OwnLayout* own, std::size_t field, FieldValue expected,
                  FieldValue actual) {
  const OwnLayout::Field* added = own_field(own, field);
  if (added == nullptr) return values_match(function, field, expected, actual);
  return added->type == OwnLayout::Type::Float ? floats_match(expected.as_float(), actual.as_float())
                                               : expected == actual;
}

FieldMask differing_fields(const LoggedCall& expected, const LoggedCall& actual) {
  FieldMask differing = 0;
  for (FieldMask rest = expected.known_fields() & actual.known_fields(); rest != 0; rest &= rest - 1) {
    const auto field = static_cast<std::size_t>(std::countr_zero(rest));
    if (field < kObjectField && expected.values[field] == actual.values[field]) continue;
    if (!values_match(expected.function, expected.own.get(), field, *expected.field(field),
                      *actual.field(field))) {
      differing |= field_bit(field);
    }
  }
  return differing;
}

const FieldSet& data_dependent_fields() {
  // `count` is a sum of `num_anims`.
  static const std::vector<std::string> kNames{"num_anims", "count", "anim",     "low",
                                               "high",      "frame", "framerate"};
  static const FieldSet kFields = parse_selection(kNames, "").fields;
  return kFields;
}

bool is_same_in_its_landblock(Function function, std::size_t field, FieldValue a, FieldValue b) {
  constexpr double kFloatStepAtWorldsEdge = 0.01;
  return function == Function::MoveToManager_MoveToPosition && field < 2 &&
         std::abs(std::remainder(double{a.as_float()} - b.as_float(), kLandblockMetres)) <=
             kFloatStepAtWorldsEdge;
}

}  // namespace acreplay::inline diff
