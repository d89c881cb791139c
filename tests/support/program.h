// Runs the real program as a user would, in a folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/io/temp_dir.h"
#include "tests/support/paths.h"

namespace acreplay::test {

struct Outcome {
  int exit = -1;  // 128 + N after signal N.
  std::string out;
  std::string err;

  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);
};

using Arguments = std::vector<std::string>;

// The shell command that runs acreplay with a fault of tests/faults planted in it.
std::string faulty_program(std::string_view fault);

// The working folder is new and empty, and CI and the data variables are unset.
class ProgramTest : public testing::Test {
 protected:
  Outcome acreplay(const Arguments& arguments, std::string_view input = {}) const;
  Outcome acreplay_with_fault(std::string_view fault, const Arguments& arguments) const;
  // `acreplay` is on this command's PATH.
  Outcome shell(const std::string& command, std::string_view input = {}) const;

  // Makes any folders that `name` needs, and returns `name`.
  std::string write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const { return read_bytes(path(name)); }
  bool exists(const std::string& name) const;
  std::string path(const std::string& name) const { return folder_ / name; }

 private:
  TempDir folder_;
  TempDir streams_;
};

}  // namespace acreplay::test
