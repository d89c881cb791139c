#pragma once

#include <cstdint>
#include <functional>

namespace acreplay::inline io {

// Told now and then how far long work has come, in any unit. May be empty.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

}  // namespace acreplay::inline io
