// What a comparison takes in: which functions, fields and calls, and how far each side reaches.
#pragma once

#include "harness/diff/alignment.h"
#include "harness/diff/compare.h"
#include "harness/diff/rule_matching.h"
#include "harness/diff/window.h"

namespace acreplay::inline diff {

inline constexpr FunctionSet kBehaviourFunctions{Function::State,
                                                 Function::Hook,
                                                 Function::Result,
                                                 Function::Interp,
                                                 Function::BodyState,
                                                 Function::Answer_Offset,
                                                 Function::Answer_Performed,
                                                 Function::Answer_TakeOff,
                                                 Function::Answer_Facing,
                                                 Function::Answer_StickTo,
                                                 Function::Land_Position,
                                                 Function::Transition_End,
                                                 Function::Transition_Touched,
                                                 Function::Transition_Cell};

struct Scope {
  SideSummary expected, actual;
  FunctionSet shared;    // Traced by both sides.
  FunctionSet compared;  // Those that the level and the filters leave.
  FieldSet stand_in_fields;
  FieldSet left_out;  // Those, the ignored and the unsupported.
};

// These two leave out `selected`.
SideSummary summary_of(const Trace& trace, const CompareOptions& options);
Scope scope_of(const Trace& expected, const Trace& actual, const CompareOptions& options);

Side select_calls(const Trace& trace, const Dropped& dropped, const Scope& scope,
                  const CompareOptions& options);

struct WindowPlan {
  bool is_expected = true;  // Which side is to be found in the other.
  bool gaps_are_exact = false;
  WindowLayout layout;
};

// None if both sides are whole runs.
std::optional<WindowPlan> plan_window(const Scope& scope, const Alignment& sides, const RuleMatcher& rules,
                                      const CompareOptions& options);

}  // namespace acreplay::inline diff
