#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "tests/fuzz/targets.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

class Fuzzed : public testing::TestWithParam<std::size_t> {
 protected:
  const FuzzTarget& target = fuzz_targets()[GetParam()];
};

TEST_P(Fuzzed, ItsSeedsAndWhatItOnceFoundDoNoHarm) {
  const std::vector<std::string> seeds = target.seeds();
  const auto accepted =
      std::ranges::count_if(seeds, [&](const std::string& seed) { return target.run(seed); });
  EXPECT_GT(accepted * 4, std::ssize(seeds) * 3)
      << "seeds that are refused would leave the fuzzer at the door";

  const std::string kept = source_path("tests/fuzz/kept/") + std::string(target.name);
  if (!std::filesystem::exists(kept)) return;
  for (const std::string& path : files_under(kept, "")) EXPECT_NO_THROW(target.run(read_bytes(path))) << path;
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzzed, testing::Range<std::size_t>(0, fuzz_targets().size()),
                         [](const auto& info) {
                           std::string name(fuzz_targets()[info.param].name);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace acreplay::test
