#include <set>

#include "decoders/io/text.h"
#include "tests/cli/limits/limit_fixture.h"

namespace acreplay::test {
namespace {

std::set<std::string> documented_limits() {
  const std::string page = read_bytes(source_path("docs/limits.md"));
  std::set<std::string> limits;
  for (const std::string_view line : split(page, '\n')) {
    if (line.starts_with("| ") && !line.starts_with("| limit |")) limits.emplace(trim(split(line, '|')[1]));
  }
  return limits;
}

std::set<std::string> tested_limits() {
  const std::string mark = std::string(" Limit") + ": ";
  std::set<std::string> limits;
  for (const std::string& path : files_under(source_path("tests"), "")) {
    if (!path.ends_with("_test.cpp") && !path.ends_with("_test.py")) continue;
    const std::string text = read_bytes(path);
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
      at += mark.size();
      limits.emplace(trim(text.substr(at, text.find_first_of("\r\n", at) - at)));
    }
  }
  return limits;
}

TEST_F(Limits, EachRowOfTheManualHasATestAndEachTestARow) {
  EXPECT_GT(documented_limits().size(), 50U);
  EXPECT_THAT(tested_limits(), testing::ContainerEq(documented_limits()));
}

TEST_F(Limits, TheCapsEndAProgramThatPassesThem) {
  SKIP_UNLESS_CAPPED();
  EXPECT_THAT(shell("ulimit -t; ulimit -v").out, HoldsPattern("^[0-9]+\n[0-9]+\n$"));
  EXPECT_NE(shell("dd if=/dev/zero of=/dev/null bs=8G count=1").exit, 0);
}

}  // namespace
}  // namespace acreplay::test
