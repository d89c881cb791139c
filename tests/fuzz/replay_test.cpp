#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "tests/fuzz/records.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/paths.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

class Fuzzed : public testing::TestWithParam<std::size_t> {
 protected:
  const FuzzTarget& target = fuzz_targets()[GetParam()];
};

TEST_P(Fuzzed, ItsSeedsAndWhatItOnceFoundDoNoHarm) {
  const Texts seeds = some_of(target.seeds(), 12);
  const auto accepted =
      std::ranges::count_if(seeds, [&](const std::string& seed) { return target.run(seed); });
  EXPECT_GT(accepted * 2, std::ssize(seeds)) << "seeds that are refused would leave the search at the door";
  EXPECT_FALSE(target.dictionary().empty());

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

TEST(Fuzzing, AChangedDatagramGetsPastTheChecksums) {
  std::string changed;
  for (Record& record : records_in(stretches_of_datagrams(session_pcap()).front())) {
    if (record.bytes.size() > 100) record.bytes.back() = 'Z';
    changed += record.framed();
  }
  const CaptureContents read = read_capture(pcap_of_datagrams(changed));
  EXPECT_EQ(read.summary.traffic.bad_checksums, 0U);
  EXPECT_GT(read.summary.traffic.keyed_ok, 0U);
  EXPECT_TRUE(
      std::ranges::any_of(read.messages, [](const std::string& bytes) { return bytes.ends_with('Z'); }));
}

}  // namespace
}  // namespace acreplay::test
