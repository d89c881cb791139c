// Runs the real program as a user would, in a folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/io/temp_dir.h"
#include "decoders/platform/system.h"
#include "tests/support/paths.h"

namespace acreplay::test {

struct Outcome {
  int exit = -1;  // 128 + N after signal N.
  std::string out;
  std::string err;

  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);
};

using Arguments = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

// The tests' commands and ports are written for sh. Under Wine they are run by the host's: see
// windows/README.md.
std::string sh_word(std::string_view text);

// The shell command that runs acreplay with a fault of tests/faults planted in it.
std::string faulty_program(std::string_view fault);

bool holds_pattern(const std::string& text, const char* pattern);
// GoogleTest's own patterns are another language on Windows.
MATCHER_P(HoldsPattern, pattern, std::string("holds ") + pattern) { return holds_pattern(arg, pattern); }

// The working folder is new and empty, and CI and the data variables are unset.
class ProgramTest : public testing::Test {
 protected:
  Outcome acreplay(const Arguments& arguments, std::string_view input = {}) const;
  Outcome acreplay_with_fault(std::string_view fault, const Arguments& arguments) const;
  // `acreplay` is on this command's PATH.
  Outcome shell(const std::string& command, std::string_view input = {}) const;

  // Its ports get the system's own shell. `variables` are set for it alone.
  Outcome acreplay_as_users_have_it(const Arguments& arguments, const Variables& variables = {}) const;

  // Makes any folders that `name` needs, and returns `name`.
  std::string write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const { return read_bytes(path(name)); }
  bool exists(const std::string& name) const;
  std::string path(const std::string& name) const { return folder_ / name; }

 private:
  Outcome start(const Arguments& command, std::string_view input, Variables variables) const;

  TempDir folder_;
  TempDir streams_;
};

}  // namespace acreplay::test

#define SKIP_ON_WINDOWS(reason) \
  if (::acreplay::kOnWindows) GTEST_SKIP() << "on Windows, " reason
