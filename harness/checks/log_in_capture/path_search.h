// Finds where a log lies in a replay, and the cheapest way to lay it there.
//
// The differ's alignment counts every call alike. Here a whole group that is missing or extra costs less
// than as many calls from inside groups, so that what the replay cannot know comes out in whole groups.
// It is a beam search: linear in the log, and so not always the cheapest way.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "harness/checks/log_in_capture/call_groups.h"
#include "harness/checks/log_in_capture/token_matcher.h"

namespace acreplay::log_in_capture {

struct LogToken : Token {
  static constexpr std::uint32_t kAnyNumber = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t gap_before = 0;  // At most so many calls are missing from the log here.
};

struct TrackToken : Token {
  std::uint32_t group_length = 0;  // On the first of a group.
  bool is_end = false;             // No call: it ends a lane.
};

// Calls of the replay in lanes, each of one object or of several. No path leaves its lane.
class Track {
 public:
  void add_lane(std::span<const Token> calls, const GroupedReplay& replay);

  std::uint32_t size() const { return static_cast<std::uint32_t>(tokens_.size()); }
  const TrackToken& operator[](std::uint32_t place) const { return tokens_[place]; }

 private:
  std::vector<TrackToken> tokens_;
};

struct Move {
  enum class Kind : std::uint8_t { Match, Change, OnlyInLog, OnlyInReplay };

  Kind kind{};
  std::uint32_t log = 0;  // The token of each side; or, of a side that has none, the next.
  std::uint32_t track = 0;
};

struct Path {
  std::vector<Move> moves;
  std::uint64_t cost = 0;
  std::size_t log_reached = 0;  // Short of the log's end only if the budget ran out.
  std::size_t equal_starts = 1;
};

// The places at which a path may begin. Of equal ones it takes `preferred`, or else the earliest.
struct Starts {
  std::uint32_t first = 0, last = 0;
  std::optional<std::uint32_t> preferred;
};

// `budget` counts steps down, over all the searches of one check.
Path find_path(std::span<const LogToken> log, const Track& track, Starts starts, const TokenMatcher& matcher,
               std::int64_t& budget);

}  // namespace acreplay::log_in_capture
