#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace acreplay::inline diff {

enum class Verdict : std::uint8_t {
  Match,  // Something was compared, and nothing differs.
  Diverged,
  Inconclusive,  // Nothing could be compared, or something is unaccounted for.
};

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"match", "diverged", "inconclusive"};
  return kNames[static_cast<std::size_t>(verdict)];
}

}  // namespace acreplay::inline diff
