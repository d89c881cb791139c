// Lays the two sides against each other, and finds where they first part.
#pragma once

#include <optional>

#include "harness/diff/call_matcher.h"
#include "harness/diff/scope.h"

namespace acreplay::inline diff {

struct FirstMismatch {
  // From the first calls that differ to the end of what may be looked at: a is the expected side.
  Region rest;
  std::uint32_t agreed = 0;
  std::optional<std::uint32_t> last_agreed;  // On the actual side.
  // If the window's next section is found, but not where its counter says: how many more calls the host has
  // there.
  std::optional<std::int64_t> gap_excess;
};

struct Pairing {
  std::vector<AlignedSpan> spans;  // Under `first_only`, only those before the mismatch.
  std::optional<FirstMismatch> mismatch;
  bool is_minimal = true;
  bool is_best_place = true;
};

Pairing pair_whole_runs(const Alignment& sides, const CallMatcher& matcher, bool first_only);
// The window has at least one call.
Pairing pair_window(const Alignment& sides, const CallMatcher& matcher, const WindowPlan& plan,
                    bool first_only);

// Says what kind of difference a mismatch is, by looking a few calls ahead.
Divergence describe_mismatch(const Alignment& sides, const CallMatcher& matcher,
                             const FirstMismatch& mismatch);

}  // namespace acreplay::inline diff
