// Every difference of a comparison, with the equal calls around it.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/motion.h"
#include "harness/diff/compare.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

struct AlignmentView {
  bool side_by_side = false;  // Else unified.
  std::uint32_t context = 3;
  Numbering numbering = Numbering::Of2013;
};

// Hands the text to `write` in pieces. The compared traces must still be alive. Repeats are folded.
void write_alignment(const Comparison& comparison, const AlignmentView& view, const TerminalStyle& style,
                     const std::function<void(std::string_view)>& write);

}  // namespace acreplay::check_report
