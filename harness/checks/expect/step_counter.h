// Says how many of a replay's calls came before a step of its scenario.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "harness/engine/engine.h"

namespace acreplay::expect {

// The core knows, and so does a port below the world, which echoes `mark` lines. A port of a whole world
// cannot say which verb made which call. So it is run once more, with an extra object that comes and goes at
// each step in question: that object's lines divide the others. If they do not show, or if anything else
// changes, the port is run on each beginning of the scenario instead.
class StepCounter {
 public:
  // Borrows all four. `steps` are those that may be asked about, rising.
  StepCounter(const Scenario& scenario, const Replay& replay, Engine& engine, const GameData& data,
              std::vector<std::size_t> steps)
      : scenario_(scenario), replay_(replay), engine_(engine), data_(data), steps_(std::move(steps)) {}

  std::size_t calls_before(std::size_t step);
  // Of the port, on a beginning.
  const std::optional<PortFailure>& failure() const { return failure_; }

 private:
  void count_by_dividers();

  const Scenario& scenario_;
  const Replay& replay_;
  Engine& engine_;
  const GameData& data_;
  std::vector<std::size_t> steps_;
  bool has_tried_dividers_ = false;
  std::map<std::size_t, std::size_t> counted_;
  std::optional<PortFailure> failure_;
};

}  // namespace acreplay::expect
