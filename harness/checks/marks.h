// What tells one divergence from another. Users keep hashes of these texts in `.case` files.
#pragma once

#include "harness/checks/outcome.h"

namespace acreplay::checks {

Marks marks_of(const PortFailure& failure);
Marks marks_of(const Comparison& comparison);
Marks marks_of(const expect::ExpectationReport& report);
Marks marks_of(const capture_check::CaptureCheck& check);
Marks marks_of(const log_check::LogCheck& check);

}  // namespace acreplay::checks
