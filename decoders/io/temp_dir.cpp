#include "decoders/io/temp_dir.h"

#include <fmt/core.h>

#include <filesystem>
#include <random>

#include "decoders/io/input_error.h"

namespace acreplay {

std::string unique_suffix() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

TempDir::TempDir() {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error) / ("acreplay-" + unique_suffix());
  if (!error) fs::create_directory(folder, error);
  if (!error) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) {
    throw InputError("", "cannot make a temporary folder: " + error.message(),
                     "set TMPDIR to a writable folder");
  }
  path_ = folder.string();
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace acreplay
