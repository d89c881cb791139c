// Tells from a difference which rule it breaks. A sign is given only where the difference contradicts the
// rule's own sentence; where two rules could have led to it, none is given.
//
// Each function returns a name from the catalogue, or nothing. tests/faults says which planted fault breaks
// which rule, and its rules_test.py holds these to that.
#pragma once

#include "harness/checks/signs/difference_site.h"

namespace acreplay::signs {

using RuleName = std::string_view;

RuleName sign_in_interpreter(const DifferenceSite& site);
RuleName sign_in_table(const DifferenceSite& site);
RuleName sign_in_move_to(const DifferenceSite& site);
// For a State, Hook, Result, Interp or BodyState that differs after calls that are all the same.
RuleName sign_in_behaviour(const DifferenceSite& site);

// For what a key has been turned into.
RuleName sign_in_adjusted_key(Axis expected, Axis actual);

// The call, in the same tick, with which the input that led to `spot` came in.
CallCursor way_in(const CallCursor& cursor);

}  // namespace acreplay::signs
