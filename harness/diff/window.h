// Finds a window in a longer run. In the strings and regions here, a is the window and b its host.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "harness/diff/alignment.h"
#include "harness/diff/edit_script.h"

namespace acreplay::inline diff {

// A part of the window that has no gap in it.
struct WindowSection {
  static constexpr std::uint64_t kAnyDistance = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t begin = 0, end = 0;
  // How many counted calls lie between it and the section before.
  std::uint64_t least = 0, most = kAnyDistance;
};

struct WindowLayout {
  std::vector<WindowSection> sections;
  // For each call of the host, how many counted calls precede it. Needed only if there are several sections.
  std::vector<std::uint64_t> host_counts;
  // The host's calls that follow a gap of its own, which no section can span.
  std::vector<std::uint32_t> host_gaps;

  // The host's calls [first, end) at which a section may begin, if the one before ends just before `from`.
  std::pair<std::uint32_t, std::uint32_t> starts_after(const WindowSection& section,
                                                       std::uint32_t from) const;
};

struct Placement {
  // Where in the host each section begins, as far as the last of which any call matches. Never empty.
  std::vector<std::uint32_t> starts;
  std::uint32_t matched = 0;  // The window's calls that match, from its beginning.
  bool is_exhaustive = true;  // False if the search ran out of steps.
};

// The earliest place where all of the window fits, or else where the most of its beginning does.
Placement place_window(const SymbolStrings& strings, const WindowLayout& layout);

// Where near `nominal`, and not before `from`, the most of a section's beginning matches. `length` may be 0.
MatchRun find_section_near(const SymbolStrings& strings, const WindowSection& section, std::uint32_t from,
                           std::uint32_t nominal);

// Aligns a section with the host from `start` on, as far into the host as is cheapest.
void align_section(const SymbolStrings& strings, Aligner& aligner, const WindowSection& section,
                   std::uint32_t start, std::vector<AlignedSpan>& spans);

}  // namespace acreplay::inline diff
