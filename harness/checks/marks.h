// What tells one divergence from another. Users keep hashes of these texts in `.case` files.
#pragma once

#include "harness/checks/outcome.h"

namespace acreplay {

Marks marks_of(const PortFailure& failure);
Marks marks_of(const Comparison& comparison);
Marks marks_of(const ExpectationReport& report);
Marks marks_of(const CaptureCheck& check);
Marks marks_of(const LogCheck& check);

}  // namespace acreplay
