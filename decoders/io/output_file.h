#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "decoders/io/input_file.h"
#include "decoders/platform/interruption.h"

namespace acreplay::inline io {

// An output that appears whole or not at all: it is written beside its place and renamed by commit().
// "-" is standard output. That, and a device or pipe, is written straight through.
// Every failure, a full disk included, is an InputError.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void flush();
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string scratch_;  // Empty when writing straight through, and after commit().
  std::optional<OnInterrupt> on_interrupt_;
  FileHandle owned_;
  std::FILE* file_ = stdout;
};

void write_file(const std::string& path, std::string_view bytes);

// Throws InputError if writing `output` would destroy `input`.
void refuse_to_overwrite(const InputFile& input, const std::string& output);

}  // namespace acreplay::inline io
