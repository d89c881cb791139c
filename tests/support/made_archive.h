// Makes compressed files and archives for tests.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace acreplay::test {

using Members = std::vector<std::pair<std::string, std::string>>;  // Each name, and its bytes.

// `format` and `filter` are libarchive's names: "zip", "7zip", "pax"; "gzip", "xz", "zstd", "bzip2".
std::string packed(const std::string& format, const Members& members, const char* password = nullptr);
std::string compressed(const std::string& filter, const std::string& bytes);
inline std::string gzipped(const std::string& bytes) { return compressed("gzip", bytes); }

}  // namespace acreplay::test
