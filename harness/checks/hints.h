#pragma once

#include <string>

#include "harness/diff/compare.h"

namespace acreplay {

// A guess at the mistake behind a divergence, from those that ports are known to make. Empty if none fits.
std::string hint_for(const Divergence& divergence);

}  // namespace acreplay
