// What the page shows of a failing case. It is made when the case is run, and kept in the store.
#pragma once

#include <string>

#include "core/motion.h"
#include "harness/diff/compare.h"

namespace acreplay::check_report {

// JSON, as docs/reference/database.md describes: the first differences side by side, and each side's motions
// over time.
std::string excerpt_json(const Comparison& comparison, const Trace& expected, const Trace& actual,
                         Numbering numbering);

}  // namespace acreplay::check_report
