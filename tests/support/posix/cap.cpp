#include "tests/support/cap.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <utility>

namespace acreplay::test {
namespace {

// Returns what it was.
std::uint64_t set_soft_limit(int resource, std::uint64_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  const rlim_t before = std::exchange(limit.rlim_cur, std::min<rlim_t>(value, limit.rlim_max));
  EXPECT_EQ(setrlimit(resource, &limit), 0);
  return before;
}

}  // namespace

// Both are added to what the process has used so far, which is next to nothing under ctest.
Cap::Cap(Amounts amounts) {
  if (!kIsOptimised) return;
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const std::uint64_t bytes = pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  const auto seconds = static_cast<std::uint64_t>(std::clock() / CLOCKS_PER_SEC);
  bytes_before_ = set_soft_limit(RLIMIT_AS, bytes + (amounts.mebibytes << 20));
  seconds_before_ = set_soft_limit(RLIMIT_CPU, seconds + amounts.seconds);
}

Cap::~Cap() {
  if (!kIsOptimised) return;
  set_soft_limit(RLIMIT_AS, bytes_before_);
  set_soft_limit(RLIMIT_CPU, seconds_before_);
}

}  // namespace acreplay::test
