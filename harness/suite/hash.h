// Content hashes, as 32 hex digits of XXH3-128. They are stored, so the method never changes.
#pragma once

#include <string>
#include <string_view>

#include "decoders/io/input_file.h"
#include "decoders/trace/trace.h"

namespace acreplay {

std::string hash_of(std::string_view bytes);

// Streams the file. For a folder, the hash of its files' names and hashes.
std::string hash_of_file(const InputFile& file);

// Of the calls, whatever their counters and spelling. A sign-off goes stale when it changes, so it takes in a
// fixed list of functions, and no row that is added to the catalogue.
std::string hash_of_calls(const Trace& trace);

}  // namespace acreplay
