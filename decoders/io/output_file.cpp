#include "decoders/io/output_file.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "decoders/io/input_error.h"
#include "decoders/io/temp_dir.h"
#include "decoders/platform/interruption.h"
#include "decoders/platform/system.h"
#include "decoders/platform/terminal.h"

namespace acreplay::inline io {

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  namespace fs = std::filesystem;
  if (path_ == "-") return;
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (is_directory(status)) throw InputError(path_, "this is a folder", "name a file to write");
  if (!is_device(path_)) {
    // A link stays a link: it is its target that is replaced.
    if (exists(status) && fs::is_symlink(path_, ignored)) path_ = fs::canonical(path_).string();
    scratch_ = (fs::path(path_).parent_path() / (".acreplay-" + unique_suffix() + ".tmp")).string();
    on_interrupt_.emplace([scratch = scratch_] { std::remove(scratch.c_str()); });
  }
  owned_.reset(create_file(scratch_.empty() ? path_ : scratch_));
  if (!owned_) fail();
  if (!scratch_.empty() && is_regular_file(status)) fs::permissions(scratch_, status.permissions(), ignored);
  file_ = owned_.get();
}

OutputFile::~OutputFile() {
  owned_.reset();
  if (!scratch_.empty()) std::remove(scratch_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && !write_bytes(file_, bytes)) fail();
}

void OutputFile::flush() {
  if (std::fflush(file_) != 0) fail();
}

void OutputFile::commit() {
  flush();
  if (scratch_.empty()) return;
  if (std::fclose(owned_.release()) != 0) fail();
  const std::error_code error = replace_file(scratch_, path_);
  if (error)
    throw InputError(path_, "cannot write: " + error.message(),
                     "close any program that has it open, or choose another place");
  scratch_.clear();
}

void OutputFile::fail() const {
  const int cause = errno;
  if (wrote_to_closed_pipe()) throw ClosedPipe();
  const char* cure = cause == ENOENT   ? "make the folder first"
                     : cause == ENOSPC ? "free some space"
                                       : "choose another place";
  throw InputError(path_ == "-" ? "standard output" : path_,
                   std::string("cannot write: ") + std::strerror(cause), cure);
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void refuse_to_overwrite(const InputFile& input, const std::string& output) {
  std::error_code ignored;
  if (std::filesystem::equivalent(input.path(), output, ignored)) {
    throw InputError(output, "this is also the input", "give -o another name");
  }
}

}  // namespace acreplay::inline io
