// Whether an echo can be that of some keys, told without a core and without the run rate.
#pragma once

#include "harness/checks/capture/player_log.h"

namespace acreplay::capture_check {

// The first part of the echo that is not the keys', in words. Empty if it fits.
std::string_view misfit_of(const Answer& echo, const KeysSent& sent);

}  // namespace acreplay::capture_check
