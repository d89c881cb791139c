#pragma once

#include <string>

#include "harness/scrub/scrub.h"
#include "reports/terminal/style.h"

namespace acreplay {

std::string render_scrub_report(const ScrubReport& report, const std::string& output,
                                const TerminalStyle& style);

}  // namespace acreplay
