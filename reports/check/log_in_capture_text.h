// The result of `check LOG --input CAPTURE`, for a person.
#pragma once

#include <string>

#include "harness/checks/log_in_capture/check_log_in_capture.h"
#include "reports/text/style.h"

namespace acreplay {

std::string render_log_in_capture(const LogInCapture& result, const TerminalStyle& style);

}  // namespace acreplay
