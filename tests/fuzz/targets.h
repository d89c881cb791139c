// What libFuzzer tries, and what the tests replay. See docs/testing.md.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace acreplay::test {

struct FuzzTarget {
  std::string_view name;
  // InputError is a refusal, and as it should be. Any other exception is a finding.
  void (*consume)(std::string_view bytes);
  std::vector<std::string> (*seeds)();  // Made from the project's own files.

  // Returns false if the input was refused.
  bool run(std::string_view bytes) const;
};

std::span<const FuzzTarget> fuzz_targets();

// In the target `messages`, each message follows its pause, its direction and its size.
std::string framed_message(std::string_view message, bool to_server, int pause_ticks);

}  // namespace acreplay::test
