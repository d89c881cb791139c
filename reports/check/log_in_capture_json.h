// The result of `check LOG --input CAPTURE`, for a script: a comparison's keys, `found` and `doubtful`.
#pragma once

#include <string>

#include "harness/checks/log_in_capture/check_log_in_capture.h"

namespace acreplay {

// One object and a line end.
std::string log_in_capture_json(const LogInCapture& result);

}  // namespace acreplay
