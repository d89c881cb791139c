// What each entry reaches.
#pragma once

#include "core/entries.h"
#include "decoders/trace/function_set.h"

namespace acreplay::port {

inline constexpr FunctionSet kAnswers{Function::Answer_Offset, Function::Answer_Performed,
                                      Function::Answer_TakeOff, Function::Answer_Facing,
                                      Function::Answer_StickTo};

// It stands among the verbs that an entry does not reach.
inline constexpr std::string_view kObjectsWithNoTable = "table=none";

// Those that a port which is entered there can print.
FunctionSet functions_below(Entry entry);

// The fields of those that only the built-in core could fill in.
FieldSet fields_above(Entry entry);
// Those, and the pose, which does wherever more than the offsets move the object.
FieldSet fields_that_may_lie_above(Entry entry);

// For a verdict: what the built-in core did in the port's place.
std::string_view reach_in_words(Entry entry);

}  // namespace acreplay::port
