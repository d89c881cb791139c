// Any bytes as inputs for the core: all that a scenario may say, and little that a game would.
#pragma once

#include <string_view>
#include <vector>

#include "core/inputs.h"

namespace acreplay::test {

// Four objects are spawned first.
std::vector<Input> wild_inputs(std::string_view bytes, Vec3 start);

}  // namespace acreplay::test
