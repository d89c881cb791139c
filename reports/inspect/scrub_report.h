#pragma once

#include <string>

#include "harness/tools/scrub/scrub.h"
#include "reports/text/style.h"

namespace acreplay {

std::string render_scrub_report(const ScrubReport& report, const std::string& output,
                                const TerminalStyle& style);

std::string scrub_report_json(const ScrubReport& report);

}  // namespace acreplay
