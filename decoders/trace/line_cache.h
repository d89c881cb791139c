// A long trace is a few lines over and over, but for their counter, `obj` and `tick`. This remembers what the
// rest of a line was read as, so that it is read only once.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

// A line cut as `[COUNTER] NAME obj=OBJECT tick=TICK REST`, with a decimal counter, if any.
struct SplitLine {
  std::string_view name, rest;
  std::uint32_t counter = 0, object = 0, tick = 0;
  std::uint32_t parts = 0;  // A bit for each of those three that it has.
  std::uint64_t hash = 0;

  static constexpr std::uint32_t kCounter = 1, kObject = 2, kTick = 4;
};

// False if the line is not in that plain form.
bool split_line(std::string_view line, SplitLine& split);

class LineCache {
 public:
  std::optional<Trace::ShapeId> find(const SplitLine& line) const;
  void remember(const SplitLine& line, Trace::ShapeId shape);
  void clear() { slots_.clear(); }

 private:
  struct Slot {
    std::string text;  // The name, then the rest.
    std::uint64_t hash = 0;
    Trace::ShapeId shape = 0;
    std::uint32_t parts = 0;
  };

  std::vector<Slot> slots_;
};

}  // namespace acreplay::inline trace
