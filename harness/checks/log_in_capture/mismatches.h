// Sorts what a path leaves unmatched into real differences and those that a replay cannot help.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/checks/log_in_capture/path_search.h"

namespace acreplay::log_in_capture {

// A move that is no match, and that no gap in the log accounts for.
struct Mismatch {
  Move::Kind kind{};
  std::optional<std::uint32_t> logged,
      replayed;                   // Indices in the traces. For a side with none, its next call.
  std::uint32_t near_logged = 0;  // These two are always calls, at or beside the place.
  std::uint32_t near_replayed = 0;
  std::optional<std::uint32_t> last_agreed;   // Of the replay.
  std::optional<std::uint32_t> back_in_step;  // Of the log.
  std::size_t agreed = 0;                     // Calls of this lane that matched before it.
  FieldMask fields = 0;
  bool follows_on = false;                    // It continues the run of mismatches before it.
  std::optional<CannotTellCall> cannot_tell;  // None if it is real.
};

struct LaneFit {
  std::span<const LogToken> log;
  const Track& track;
  const Path& path;
  std::uint64_t gap_after = 0;  // Calls that the log lost after the last of these.
  bool is_mixed = false;        // The lane has several objects, and the log no guids.
};

class MismatchClassifier {
 public:
  // Borrows the first two. `calls` are all those of the replay that are compared.
  MismatchClassifier(const GroupedReplay& replay, const TokenMatcher& matcher, std::span<const Token> calls,
                     ObjectId player);

  std::vector<Mismatch> classify(const LaneFit& fit) const;

 private:
  class Pass;

  const GroupedReplay& replay_;
  const TokenMatcher& matcher_;
  ObjectId player_;
  FunctionSet stand_alone_;  // Functions of which one call is ever a whole group.
};

}  // namespace acreplay::log_in_capture
