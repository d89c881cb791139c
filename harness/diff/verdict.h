#pragma once

#include <cstdint>
#include <string_view>

namespace acreplay {

enum class Verdict : std::uint8_t {
  Match,  // Something was compared, and nothing differs.
  Diverged,
  Inconclusive,  // Nothing could be compared.
};

// "match", "diverged" or "inconclusive".
std::string_view name_of(Verdict verdict);

// The verdict on two parts together: any divergence decides, and then any match.
Verdict combine(Verdict a, Verdict b);

}  // namespace acreplay
