// Joining databases, and thinning one out.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/suite/results.h"
#include "reports/store/store.h"

namespace acreplay::store {

struct MergeSummary {
  std::uint64_t parts_added = 0;  // Whole runs and shards.
  std::uint64_t parts_present = 0;
  std::vector<suite::RunInfo> runs;  // Those that the sources' runs are now in.
};

// Adds all that the sources hold, in one transaction. Merging the same file again changes nothing.
MergeSummary merge_stores(const Store& target, std::span<const Store> sources);

// A run is removed only if both allow it.
struct PrunePolicy {
  std::uint64_t keep_newest = 0;
  std::optional<suite::UnixMillis> keep_since;
};

struct PruneSummary {
  std::uint64_t runs_removed = 0;
  std::uint64_t runs_kept = 0;
  std::uint64_t blobs_removed = 0;
};

// Regressions and sign-offs stay. The file shrinks.
PruneSummary prune_store(const Store& store, const PrunePolicy& policy);

}  // namespace acreplay::store
