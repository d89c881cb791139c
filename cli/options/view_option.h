#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/command_line.h"
#include "harness/checks/explanation.h"
#include "harness/diff/compare.h"

namespace acreplay::cli {

// How a comparison is shown: --json, --unified, --side-by-side and --context.
struct ViewOption {
  bool json = false, unified = false, side_by_side = false;
  std::optional<std::uint32_t> context;

  void add_to(Command& command);
  bool shows_every_difference() const { return unified || side_by_side || context; }

  // `command` repeats the comparison; the report ends with a use of it that shows more.
  void print(const Comparison& comparison, const Explanation& explanation, const std::string& command) const;
};

}  // namespace acreplay::cli
