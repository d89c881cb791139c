// Where a search begins: the project's own files, and slices of the real ones in `shared` if that is there.
#pragma once

#include "tests/fuzz/targets.h"

namespace acreplay::test {

inline constexpr std::size_t kLongestSeed = 3000;  // Short inputs are tried many times as often.

// The files of that ending in a folder of the checkout. One that begins with `shared/` may be absent.
Texts seed_paths(const std::string& folder, std::string_view ending);

// Cut at a line's end, if there is one near.
std::string beginning_of(std::string bytes, std::size_t longest = kLongestSeed);
Texts beginnings_of(const std::string& folder, std::string_view ending);

Texts joined(std::initializer_list<Texts> parts);
// At most `count` of them, evenly spread.
Texts some_of(const Texts& all, std::size_t count);

}  // namespace acreplay::test
