#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace acreplay::inline io {

class TempDir;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

// A file or folder that the user named. It can be read any number of times: standard input ("-") and
// other pipes are first copied to a temporary file.
class InputFile {
 public:
  // Throws InputError if there is no such file.
  explicit InputFile(const std::string& argument);

  const std::string& name() const { return name_; }  // For messages.
  const std::string& path() const { return path_; }  // For opening.
  bool is_folder() const;
  std::uint64_t size() const;

  // Each throws InputError if the file cannot be read.
  FileHandle open() const;
  std::string head(std::size_t count) const;

 private:
  void copy_from(std::FILE* pipe);

  std::string name_;
  std::string path_;
  std::shared_ptr<TempDir> spool_;
};

}  // namespace acreplay::inline io
