#pragma once

#include <string>
#include <string_view>

#include "decoders/platform/interruption.h"

namespace acreplay::inline io {

// A new private folder, removed with all in it when this is destroyed.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const;

 private:
  std::string path_;
  OnInterrupt on_interrupt_;
};

// Letters that no other process will choose, for the name of a scratch file.
std::string unique_suffix();

}  // namespace acreplay::inline io
