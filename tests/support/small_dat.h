// Makes small dat files for tests.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace acreplay::test {

std::string packed_words(const std::vector<std::uint32_t>& words);

// A dat in blocks of 256 bytes, whose directory is one leaf. Each file begins with its id; they must rise.
std::string small_dat(const std::vector<std::string>& files);

}  // namespace acreplay::test
