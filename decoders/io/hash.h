// Content hashes, as 32 hex digits of XXH3-128. They are stored, so the method never changes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "decoders/io/input_file.h"

namespace acreplay::inline io {

std::string hash_of(std::string_view bytes);

// Only to tell whether two things in memory are alike.
std::uint64_t short_hash_of(std::string_view bytes);

// Streams the file. For a folder, the hash of its files' names and hashes.
std::string hash_of_file(const InputFile& file);

}  // namespace acreplay::inline io
