// What libFuzzer tries, and what the tests replay. See docs/testing.md.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace acreplay::test {

using Texts = std::vector<std::string>;

// What an input is made of. The search moves, repeats and changes whole pieces.
enum class Pieces : std::uint8_t { None, Lines, Records };

struct FuzzTarget {
  std::string_view name;
  Pieces pieces;
  // InputError is a refusal, and as it should be. Any other exception is a finding.
  void (*consume)(std::string_view bytes);
  Texts (*seeds)();
  Texts (*dictionary)();

  // Returns false if the input was refused.
  bool run(std::string_view bytes) const;
};

using FuzzTargets = std::vector<FuzzTarget>;

const FuzzTargets& fuzz_targets();

// The parts of that list.
FuzzTargets capture_targets();
FuzzTargets log_targets();
FuzzTargets scenario_targets();
FuzzTargets data_targets();
FuzzTargets suite_targets();

}  // namespace acreplay::test
