// The result of `check LOG`, for a script. docs/check-log.md lists the keys.
#pragma once

#include <string>

#include "harness/checks/log/log_check.h"

namespace acreplay {

// One object and a line end.
std::string log_check_json(const LogCheck& check);

}  // namespace acreplay
