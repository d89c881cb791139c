// Compares two sides, and places each of their calls in time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "viewer/playback/show.h"
#include "viewer/playback/traced_poses.h"

namespace acreplay::viewer::inline playback {

// A call that had no tick or object has been given its partner's, or else that of the last call with one.
struct TimedTrace {
  Trace trace;
  std::vector<bool> differing;      // By call.
  TickRange covered;                // The ticks that it tells of.
  std::optional<ObjectId> subject;  // The one object of a log that has no guids.
};

struct TimedComparison {
  TimedTrace expected, actual;
  std::vector<Difference> differences;
  std::string verdict;
};

TimedComparison compare_in_time(const Trace& expected, const Replay& actual, const CompareOptions& options,
                                Tick last_tick);

}  // namespace acreplay::viewer::inline playback
