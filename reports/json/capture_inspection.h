#pragma once

#include <string>

#include "decoders/wire/inspection.h"

namespace acreplay {

// One object: the sums, and under `captures` the same keys for each capture if there are several.
std::string capture_inspection_json(const wire::Inspection& inspection);

}  // namespace acreplay
