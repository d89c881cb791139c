#pragma once

#include <string>

#include "harness/diff/compare.h"

namespace acreplay {

// The narrowest rule that would accept a divergence of these traces, as text; two for a replaced call.
// Empty if no rule can. Its name is none of those in `taken`, which may be null.
std::string offer_rule(const Divergence& divergence, const Trace& expected, const Trace& actual,
                       const Rules* taken);

}  // namespace acreplay
