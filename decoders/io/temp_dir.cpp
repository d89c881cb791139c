#include "decoders/io/temp_dir.h"

#include <fmt/format.h>

#include <filesystem>
#include <random>

#include "decoders/io/input_error.h"
#include "decoders/platform/system.h"

namespace acreplay::inline io {

namespace {

std::string make_private_folder() {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error) / ("acreplay-" + unique_suffix());
  if (!error) fs::create_directory(folder, error);
  if (!error) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) {
    throw InputError("", "cannot make a temporary folder: " + error.message(),
                     kOnWindows ? "set TMP to a writable folder" : "set TMPDIR to a writable folder");
  }
  return folder.string();
}

void remove_folder(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

}  // namespace

std::string unique_suffix() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

TempDir::TempDir() : path_(make_private_folder()), on_interrupt_([path = path_] { remove_folder(path); }) {}

TempDir::~TempDir() { remove_folder(path_); }

std::string TempDir::operator/(std::string_view name) const {
  return (std::filesystem::path(path_) / name).make_preferred().string();
}

}  // namespace acreplay::inline io
