// The result of `check LOG`, on one screen.
#pragma once

#include <string>

#include "harness/checks/log/log_check.h"
#include "reports/text/style.h"

namespace acreplay {

std::string render_log_check(const LogCheck& check, const TerminalStyle& style);

// One line: "CMotionTable::DoObjectMotion: motion is RunForward in the log, WalkForward in the core".
std::string log_difference_in_words(const LogDifference& difference, Numbering numbering);

}  // namespace acreplay
