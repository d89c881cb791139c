// A dat's summary, for a terminal and as JSON.
#pragma once

#include <string>

#include "decoders/dat/summary.h"
#include "reports/text/style.h"

namespace acreplay {

std::string render_dat_summary(const DatSummary& summary, const TerminalStyle& style);
std::string dat_summary_json(const DatSummary& summary);

}  // namespace acreplay
