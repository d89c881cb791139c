// Compares two sides, and places each of their calls in time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "viewer/playback/show.h"

namespace acreplay::viewer::inline playback {

// A call that had no tick or object has been given its partner's, or else that of the last call with one.
struct TimedTrace {
  Trace trace;
  DifferingCalls differing;
  TickRange covered;                // The ticks that it tells of.
  std::optional<ObjectId> subject;  // The one object of a log that has no guids.
};

struct TimedComparison {
  TimedTrace expected, actual;
  std::vector<Difference> differences;
  Verdict verdict = Verdict::Inconclusive;
  std::string words;  // They follow the verdict: " at tick 30: changed State: frame ...".
};

TimedComparison compare_in_time(const Trace& expected, const Replay& actual, const CompareOptions& options,
                                Tick last_tick, Numbering numbering);

}  // namespace acreplay::viewer::inline playback
