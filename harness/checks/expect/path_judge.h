// Judges a scenario's `expect passes`, `ends`, `flies` and `pace` lines, in their order.
#pragma once

#include <map>

#include "harness/checks/path/path.h"

namespace acreplay::expect {

struct PathVerdict {
  bool is_skipped = false;  // The port lacks what it needs.
  std::string found;        // What there was instead; empty if it holds.
};

class PathJudge {
 public:
  // Borrows both.
  PathJudge(const Scenario& scenario, const Replay& replay) : scenario_(scenario), replay_(replay) {}

  // Throws InputError for a line that has nothing to speak of.
  PathVerdict judge(const PathExpectation& expectation, std::size_t step);

 private:
  PathVerdict judge_pace(std::size_t step) const;
  const paths::Path& path_before(std::size_t step, ObjectId object);

  const Scenario& scenario_;
  const Replay& replay_;
  std::optional<paths::RunPaths> run_;
  std::map<ObjectId, paths::Path> paths_;  // They hold until the next input.
  std::size_t last_step_ = 0;
  std::vector<double> paces_;
  std::size_t timed_lines_ = 0;
  bool has_skipped_ = false;
};

}  // namespace acreplay::expect
