#pragma once

#include <cstdint>
#include <string>

#include "decoders/wire/inspection.h"
#include "reports/text/style.h"

namespace acreplay::inspect_report {

std::string render_capture_inspection(const wire::Inspection& inspection, const TerminalStyle& style);

std::string utc_text(std::int64_t time_us);   // "2017-01-24 22:15:36 UTC".
std::string span_text(std::int64_t span_us);  // "16 min 4 s".

// One object: the sums, and under `captures` the same keys for each capture if there are several.
std::string capture_inspection_json(const wire::Inspection& inspection);

}  // namespace acreplay::inspect_report
