// Holds a test to an amount of memory and processor time. Past either it is ended, and so fails.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>

#include "decoders/platform/system.h"

namespace acreplay::test {

#ifdef NDEBUG
inline constexpr bool kIsOptimised = true;
#else
inline constexpr bool kIsOptimised = false;  // As in the builds with sanitizers.
#endif

// While it lives, it holds for this process and for each that this one starts. It does nothing on Windows,
// nor in a build that is not optimised: that is many times slower, and a sanitizer reserves terabytes.
class Cap {
 public:
  struct Amounts {
    std::uint64_t mebibytes = 512;  // Of addresses, which is more than is ever touched.
    std::uint64_t seconds = 10;
  };

  Cap() : Cap(Amounts{}) {}
  explicit Cap(Amounts amounts);
  ~Cap();  // NOLINT(performance-trivially-destructible): only on Windows has it nothing to do.
  Cap(const Cap&) = delete;
  Cap& operator=(const Cap&) = delete;

 private:
  [[maybe_unused]] std::uint64_t bytes_before_ = 0, seconds_before_ = 0;
};

}  // namespace acreplay::test

// For a test that takes seconds even when it is optimised.
#define SKIP_UNLESS_CAPPED() \
  if (!::acreplay::test::kIsOptimised || ::acreplay::kOnWindows) GTEST_SKIP() << "too costly for this build"
