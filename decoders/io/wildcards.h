// Patterns with * for any letters and ? for one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace acreplay::inline io {

bool fits_wildcards(std::string_view text, std::string_view pattern);

// The paths that fit in either letter case, sorted; or the pattern itself, if none does.
std::vector<std::string> expand_wildcards(const std::string& pattern);

}  // namespace acreplay::inline io
