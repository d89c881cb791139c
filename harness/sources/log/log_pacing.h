// When time passes in the replay of a log.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "harness/sources/log/outermost_calls.h"

namespace acreplay::from_log {

inline constexpr std::uint32_t kTicksPerSecond = 30;
// Long enough for any link to end.
inline constexpr std::uint32_t kTicksToSettle = 3 * kTicksPerSecond;

struct Pacing {
  std::vector<std::uint64_t> tick_of;  // For each call: the ticks that come before it. Never falling.
  std::string_view assumption;
};

// By the log's ticks or its clock. With neither, links are left to end, except where a truncation shows
// that they had not.
Pacing pace(std::span<const OutermostCall> calls, const Trace& log);

}  // namespace acreplay::from_log
