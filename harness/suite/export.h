// `run --export`: every scenario that the cases would give a port, as files.
#pragma once

#include "harness/suite/case_plan.h"

namespace acreplay::suite {

struct Exported {
  std::size_t cases = 0, scenarios = 0;
  std::size_t need_land = 0;          // Cases that were left out for that alone.
  std::vector<std::string> left_out;  // "NAME: why", for each case that gave none.
};

// Throws InputError for a case that cannot be read.
Exported export_cases(std::span<const CasePlan> plans, const std::string& folder, Entry entry, bool has_land);

}  // namespace acreplay::suite
