// What the passes have made of each line, and the counts that this comes to.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/checks/log/log_check.h"
#include "harness/sources/log/run.h"

namespace acreplay::log_check {

class Findings {
 public:
  explicit Findings(const Trace& log) : log_(log), marks_(log.size()) {}

  // What follows is about that section, which is borrowed.
  void turn_to(const from_log::LogSection& section) { section_ = section.hits; }

  // A chain that a run gave: its first line is an input, and the rest are compared.
  void chain(LogPass pass, from_log::Hits lines);
  void compared(LogPass pass, from_log::Hits lines);
  void differs(LogPass pass, const from_log::Miss& miss);
  // The lines of one request.
  void past_budget(from_log::Hits lines);

  // A line that one pass takes as an input and another compares is compared.
  void tally(std::span<const from_log::LogSection> sections, LogCheck& result) const;

 private:
  struct Mark {
    std::uint8_t compared_by : 3 = 0;  // A bit for each pass.
    bool is_input : 1 = false;
    bool differs : 1 = false;
    bool is_past_budget : 1 = false;
  };

  const from_log::Hit& place_of(LogPass pass, const from_log::Miss& miss) const;

  const Trace& log_;
  from_log::Hits section_;
  std::vector<Mark> marks_;
  std::size_t requests_past_budget_ = 0;
  std::optional<LogDifference> first_;
};

}  // namespace acreplay::log_check
