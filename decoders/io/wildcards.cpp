#include "decoders/io/wildcards.h"

#include <algorithm>
#include <filesystem>

#include "decoders/io/text.h"

namespace acreplay::inline io {
namespace {

bool has_wildcards(const std::filesystem::path& path) {
  return path.string().find_first_of("*?") != std::string::npos;
}

std::vector<std::filesystem::path> paths_that_fit(const std::filesystem::path& pattern) {
  namespace fs = std::filesystem;
  if (!pattern.has_relative_path() || !has_wildcards(pattern)) return {pattern};
  const std::string name = lowered(pattern.filename().string());
  std::vector<fs::path> paths;
  std::error_code ignored;
  for (const fs::path& folder : paths_that_fit(pattern.parent_path())) {
    if (!has_wildcards(name)) {
      if (exists(folder / pattern.filename(), ignored)) paths.push_back(folder / pattern.filename());
      continue;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
      const std::string found = entry.path().filename().string();
      const bool is_hidden = found.starts_with('.') && !name.starts_with('.');
      if (!is_hidden && fits_wildcards(lowered(found), name)) paths.push_back(folder / found);
    }
  }
  return paths;
}

}  // namespace

// On a mismatch, the last star takes one more letter; no earlier star ever needs to.
bool fits_wildcards(std::string_view text, std::string_view pattern) {
  std::size_t at = 0, next = 0, star = std::string_view::npos, resume = 0;
  while (at < text.size()) {
    if (next < pattern.size() && pattern[next] == '*') {
      star = next++;
      resume = at;
    } else if (next < pattern.size() && (pattern[next] == '?' || pattern[next] == text[at])) {
      ++at;
      // One letter may be several bytes.
      while (pattern[next] == '?' && at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
      ++next;
    } else if (star != std::string_view::npos) {
      next = star + 1;
      at = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

std::vector<std::string> expand_wildcards(const std::string& pattern) {
  std::vector<std::string> paths;
  for (const std::filesystem::path& path : paths_that_fit(pattern)) paths.push_back(path.string());
  std::ranges::sort(paths);
  return paths.empty() ? std::vector{pattern} : paths;
}

}  // namespace acreplay::inline io
