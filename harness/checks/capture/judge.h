// Asks a core one visit's questions, and compares its Interp lines with retail's answers.
#pragma once

#include <string>

#include "harness/checks/capture/findings.h"

namespace acreplay {

// With no port the built-in core is asked, and several threads may then call this at once.
Findings judge_visit(const std::string& capture, const PlayerLog& log, Engine* port);

}  // namespace acreplay
