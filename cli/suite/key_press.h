#pragma once

#include <optional>

namespace acreplay::cli {

// From a terminal, one key, without Enter. From anything else, the first letter of the next word.
// None at the end of the input, and for Ctrl+C or Ctrl+D.
std::optional<char> read_key();

}  // namespace acreplay::cli
