// The queue pass: truncations and completions. Each add_to_queue is an input, with the log's count, so it
// needs no data.
#pragma once

#include "harness/checks/log/findings.h"

namespace acreplay::log_check {

void check_queue(const from_log::LogSection& section, Findings& findings);

}  // namespace acreplay::log_check
