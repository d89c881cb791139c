#include "decoders/io/wildcards.h"

#include <filesystem>

#include "tests/support/program.h"

namespace acreplay::test {
namespace {

class Wildcards : public ProgramTest {
 protected:
  std::string expanded(const std::string& pattern) const {
    std::string names;
    for (const std::string& found : expand_wildcards(path(pattern)))
      names += std::filesystem::path(found).lexically_relative(path("")).generic_string() + ' ';
    return names;
  }
};

TEST_F(Wildcards, FindFilesAndFoldersInOrder) {
  for (const char* name : {"b/r.db", "a/r.db", "a/s.DB", "a/.hidden.db", "c/other", "\u00E5.log"})
    write(name, "x");
  EXPECT_EQ(expanded("a/*.db"), "a/r.db a/s.DB ");
  EXPECT_EQ(expanded("*/r.db"), "a/r.db b/r.db ");
  EXPECT_EQ(expanded("?.log"), "\u00E5.log ");
  EXPECT_EQ(expanded("gone/*.db"), "gone/*.db ");
}

}  // namespace
}  // namespace acreplay::test
