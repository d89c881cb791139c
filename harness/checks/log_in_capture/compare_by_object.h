// Compares a log with one replay of a capture: finds its place, and then takes each object by itself.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/checks/log_in_capture/mismatches.h"
#include "harness/diff/compare.h"

namespace acreplay::log_in_capture {

struct ByObject {
  Traced traced;
  FunctionSet functions;      // Those compared.
  FunctionSet without_guids;  // Left out of a log in which the others have them.
  bool by_guid = false;
  bool is_mixed = false;          // It has no guids, and shows several objects.
  std::vector<ObjectId> objects;  // Those that it was compared with.

  std::size_t selected = 0;  // Calls of the log. The next three are among them.
  std::size_t matched = 0;
  std::size_t of_unknown_objects = 0;
  std::size_t past_budget = 0;
  std::vector<Mismatch> mismatches;  // In the order of the log.
  std::uint64_t cost = 0;
  std::vector<RuleUse> rules;

  std::optional<std::pair<std::uint32_t, std::uint32_t>> span;  // The replay's first and last call.
  std::size_t equal_places = 1;
};

// The level is always that of calls.
ByObject compare_by_object(const Trace& log, const GroupedReplay& replay, ObjectId player,
                           const CompareOptions& options, std::int64_t steps);

}  // namespace acreplay::log_in_capture
