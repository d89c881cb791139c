// What changed from one run to another, case by case.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/suite/results.h"

namespace acreplay::suite {

enum class CaseChange : std::uint8_t {
  Broken,   // It matched, and now does not.
  Mended,   // It did not match, and now does.
  Changed,  // It fails in another way, or has another status, input or expected trace.
  Unchanged,
  Added,
  Removed,
};
inline constexpr std::array<std::string_view, 6> kCaseChangeNames{"broken",    "mended", "changed",
                                                                  "unchanged", "added",  "removed"};

struct ChangedCase {
  const CaseResult* before;  // Null if it was added.
  const CaseResult* after;   // Null if it was removed.
  std::string note;

  const std::string& name() const { return (after != nullptr ? after : before)->name; }
};

// Borrows both runs.
struct RunComparison {
  const SuiteRun* before;
  const SuiteRun* after;
  std::array<std::vector<ChangedCase>, kCaseChangeNames.size()> cases;

  const std::vector<ChangedCase>& operator[](CaseChange change) const {
    return cases[static_cast<std::size_t>(change)];
  }
  // Diverged if anything broke.
  Verdict verdict() const;
  std::string why_inconclusive() const;  // Empty if the two can be compared.
};

RunComparison compare_runs(const SuiteRun& before, const SuiteRun& after);

}  // namespace acreplay::suite
