// The result of `check CAPTURE`, for a person.
#pragma once

#include <string>

#include "harness/checks/capture/check_capture.h"
#include "reports/text/style.h"

namespace acreplay {

std::string render_capture_check(const CaptureCheck& check, const TerminalStyle& style);

// "1,071 echoes and 2 jumps matched, 0 differ, 44 cannot be told".
std::string summary_of(const Findings& findings);

// "a retail recording", or what else the echoes came from.
std::string compared_with(const Findings& findings);

}  // namespace acreplay
