#include "decoders/io/input_file.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <vector>

#include "decoders/io/input_error.h"
#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"

namespace acreplay::inline io {

InputFile::InputFile(const std::string& argument) : name_(argument), path_(argument) {
  if (argument == "-") {
    name_ = "standard input";
    copy_from(stdin);
    return;
  }
  std::error_code error;
  const auto status = std::filesystem::status(path_, error);
  if (status.type() == std::filesystem::file_type::not_found) {
    throw InputError(name_, "no such file", "check the path");
  }
  if (error) throw InputError(name_, error.message(), "check the path");
  if (!is_regular_file(status) && !is_directory(status)) copy_from(open().get());
}

void InputFile::copy_from(std::FILE* pipe) {
  constexpr std::uint64_t kMostPipedBytes = std::uint64_t{1} << 30;
  spool_ = std::make_shared<TempDir>();
  path_ = *spool_ / "input";
  OutputFile copy(path_);
  std::vector<char> block(std::size_t{1} << 16);
  std::uint64_t total = 0;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), pipe)) {
    total += count;
    if (total > kMostPipedBytes)
      throw InputError(name_, "more than 1 GiB came through a pipe", "name a file");
    copy.write({block.data(), count});
  }
  copy.commit();
}

bool InputFile::is_folder() const {
  std::error_code ignored;
  return std::filesystem::is_directory(path_, ignored);
}

std::uint64_t InputFile::size() const {
  std::error_code error;
  const std::uint64_t bytes = std::filesystem::file_size(path_, error);
  return error ? 0 : bytes;
}

FileHandle InputFile::open() const {
  if (is_folder()) throw InputError(name_, "this is a folder", "name a file in it");
  FileHandle file(std::fopen(path_.c_str(), "rb"));
  if (!file) throw InputError(name_, std::strerror(errno), "check the file's permissions");
  return file;
}

std::string InputFile::head(std::size_t count) const {
  std::string bytes(count, '\0');
  bytes.resize(std::fread(bytes.data(), 1, count, open().get()));
  return bytes;
}

}  // namespace acreplay::inline io
