// The two sides of a comparison, laid against each other.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "harness/diff/compare.h"
#include "harness/diff/edit_script.h"

namespace acreplay::inline diff {

// The calls of one side that are left after rules and filters.
struct Side {
  const Trace* trace = nullptr;
  std::vector<std::uint32_t> calls;  // Indices in the trace.

  std::uint32_t size() const { return static_cast<std::uint32_t>(calls.size()); }
  const Trace::Entry& entry(std::uint32_t at) const { return trace->entries()[calls[at]]; }
  Function function(std::uint32_t at) const { return trace->function(calls[at]); }
  std::uint32_t kind(std::uint32_t at) const { return trace->shapes()[entry(at).shape].kind(); }
  LoggedCall call(std::uint32_t at) const { return (*trace)[calls[at]]; }
  // None past the end.
  std::optional<PlacedCall> placed(std::uint32_t at) const;
};

// In a region, a is the expected side and b the actual.
struct AlignedSpan {
  enum class Kind : std::uint8_t {
    Equal,
    Differing,
    Gap,  // What the other side has in a gap of the window's counter. It is not compared.
  };

  Kind kind{};
  Region region;
};

struct Alignment {
  Side expected, actual;
  std::vector<AlignedSpan>
      spans;                   // In order, with no gap between them. A window's leave out the other's ends.
  FieldSet left_out;           // Fields that are not compared.
  bool in_landblocks = false;  // See is_same_in_its_landblock().
  bool is_minimal = true;
  std::shared_ptr<const Trace> reduced_expected, reduced_actual;  // What the sides point to, for cycles.
};

// Appends the spans of a region that has these runs.
void append_spans(Region region, const std::vector<MatchRun>& runs, std::vector<AlignedSpan>& spans);

// Within a differing span, the calls of the same function that stand for each other: the changed ones.
std::vector<MatchRun> changed_pairs(const Alignment& alignment, Region region);

// A line of a side-by-side view. Its numbers are places in the sides; Side::calls gives the traces' indices.
struct AlignedRow {
  std::optional<std::uint32_t> expected, actual;
};

// A changed call has both; a missing, extra or hidden one has one.
std::vector<AlignedRow> rows_of(const Alignment& alignment, const AlignedSpan& span);

}  // namespace acreplay::inline diff
