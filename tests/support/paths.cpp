#include "tests/support/paths.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "decoders/io/input_file.h"

namespace acreplay::test {

std::string source_path(std::string_view relative) { return SOURCE_DIR "/" + std::string(relative); }
std::string data_path(std::string_view relative) {
  return source_path("tests/data/") + std::string(relative);
}
std::string build_path(std::string_view relative) { return BUILD_DIR "/" + std::string(relative); }
std::string shared_path(std::string_view relative) {
  return source_path("../shared/") + std::string(relative);
}

bool have_shared() {
  return std::getenv("ACREPLAY_WITHOUT_SHARED") == nullptr &&
         std::filesystem::exists(shared_path("reference/random"));
}

std::vector<std::string> files_under(const std::string& folder, std::string_view ending) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(ending))
      paths.push_back(entry.path().string());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string read_bytes(const std::string& path) {
  const InputFile file(path);
  return file.head(file.size());
}

}  // namespace acreplay::test
