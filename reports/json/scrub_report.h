#pragma once

#include <string>

#include "harness/scrub/scrub.h"

namespace acreplay {

std::string scrub_report_json(const ScrubReport& report);

}  // namespace acreplay
