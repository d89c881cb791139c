// The tests of docs/limits.md. Above each stands a comment that quotes its row; table_test.cpp sees that no
// row lacks one. Where it costs little, a test also shows that input just at the limit is taken.
#pragma once

#include <filesystem>

#include "tests/support/cap.h"
#include "tests/support/program.h"

namespace acreplay::test {

class Limits : public ProgramTest {
 protected:
  // `message` is a part of it, from the place on. The cure must follow.
  static void expect_refusal(const Outcome& outcome, const std::string& message) {
    EXPECT_EQ(outcome.exit, 2) << outcome;
    const std::size_t at = outcome.err.find(message);
    EXPECT_TRUE(at != std::string::npos && outcome.err.find("; ", at) != std::string::npos) << outcome;
  }
  static void expect_taken(const Outcome& outcome) {
    EXPECT_THAT(outcome.exit, testing::AnyOf(0, 1, 3)) << outcome;
  }

  // Each writes the file `input`: what a shell command prints, or those bytes and then a hole.
  std::string made_by(const std::string& command) const {
    shell('(' + command + ") > input");
    return "input";
  }
  std::string padded(std::string_view start, std::uint64_t size) const {
    std::filesystem::resize_file(path(write("input", start)), size);
    return "input";
  }

  static std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  }

  std::optional<Cap> cap{std::in_place};
};

}  // namespace acreplay::test
