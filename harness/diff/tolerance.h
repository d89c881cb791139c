// When two values, or two calls, count as equal.
#pragma once

#include "decoders/trace/trace.h"

namespace acreplay::inline diff {

inline constexpr double kAbsoluteTolerance = 0.002;
inline constexpr double kRelativeTolerance = 0.0001;  // Of the expected value.
inline constexpr double kHeadingToleranceDegrees = 0.02;
inline constexpr double kStepTolerance =
    0.00002;  // For the offset of one step, in place of the absolute one.

// NaN matches only NaN, and an infinity only itself.
bool floats_match(float expected, float actual);

// Whether some float of that function is not compared by floats_match().
constexpr bool has_own_tolerance(Function function) {
  return function == Function::State || function == Function::Transition_End ||
         function == Function::Answer_Facing || function == Function::Answer_Offset;
}

// Integers are exact. The way that an object faces is compared modulo 360.
bool values_match(Function function, std::size_t field, FieldValue expected, FieldValue actual);
bool values_match(Function function, const OwnLayout* own, std::size_t field, FieldValue expected,
                  FieldValue actual);

// Retail measures a move-to's destination from its landblock's corner, and a scenario from the world's.
bool is_same_in_its_landblock(Function function, std::size_t field, FieldValue a, FieldValue b);

// The fields, `obj` and `tick` among them, that both calls have and that differ. They are of one function.
FieldMask differing_fields(const LoggedCall& expected, const LoggedCall& actual);

// The fields that depend on the game's real tables: `num_anims`, and an animation's id, frames and rate.
const FieldSet& data_dependent_fields();

}  // namespace acreplay::inline diff
