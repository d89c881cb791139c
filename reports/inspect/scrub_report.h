#pragma once

#include <string>

#include "harness/tools/scrub/scrub.h"
#include "reports/text/style.h"

namespace acreplay::inspect_report {

std::string render_scrub_report(const scrubbing::ScrubReport& report, const std::string& output,
                                const TerminalStyle& style);

std::string scrub_report_json(const scrubbing::ScrubReport& report);

}  // namespace acreplay::inspect_report
