// Makes dat files for tests and benchmarks.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "decoders/dat/archive.h"

namespace acreplay::test {

using DatFiles = std::map<std::uint32_t, std::string>;

std::string packed_words(const std::vector<std::uint32_t>& words);

DatFiles files_of(const DatArchive& archive);
// In blocks of 256 bytes, with a directory of as few levels as will do.
std::string dat_of(const DatFiles& files, DatKind kind);
// A portal dat. Each file begins with its id.
std::string small_dat(const std::vector<std::string>& files);

}  // namespace acreplay::test
