// The result of `check CAPTURE`, for a script. docs/check-capture.md lists the keys.
#pragma once

#include <string>

#include "harness/checks/capture/check_capture.h"

namespace acreplay {

// One object and a line end.
std::string capture_check_json(const CaptureCheck& check);

}  // namespace acreplay
