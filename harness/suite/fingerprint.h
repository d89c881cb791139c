#pragma once

#include <string>

#include "harness/suite/case_run.h"

namespace acreplay {

// "FIRST-REST", eight hex digits each: of the first divergence of `deciding`, and of every difference in the
// case. It is written into `.case` files, so it does not depend on counters, lines, paths or a float's last
// digits, and its method does not change.
std::string fingerprint_of(const CaseRun& run, const CaseCheck& deciding);

}  // namespace acreplay
