// Finds the MoveToState that each echo answers, by counting stamps. What a message says about motion never
// makes a pair, so none can be chosen because it agrees.
//
// The server raises the player's movement stamp once for each MoveToState, but also unasked, and may
// leave echoes out. So stamps are counted over short spans, and one whose count is off is not used.
// ACE also spends a stamp on each Jump.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/checks/capture/player_log.h"

namespace acreplay::capture_check {

struct EchoPairing {
  struct Role {
    bool left_out = false;  // An UpdateMotion that is not news or answers a Jump; a stale MoveToState.
    // For a MoveToState the index of its echo, and the other way round.
    std::optional<std::uint32_t> partner;
  };
  std::vector<Role> roles;  // One for each event of the log.
};

EchoPairing pair_echoes(const PlayerLog& log);

}  // namespace acreplay::capture_check
