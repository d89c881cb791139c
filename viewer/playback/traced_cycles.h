// Plays the cycles that a trace names, where those are not the core's.
#pragma once

#include <map>
#include <optional>

#include "decoders/trace/trace.h"
#include "viewer/playback/seekable_replay.h"

namespace acreplay::viewer::inline playback {

// Cycles leave out much, so to play them gives only a likeness of what happened. The core's cycles are
// therefore played in the same way, and a trace's own are of use only where the two likenesses differ.
class TracedCycles {
 public:
  TracedCycles(const Trace& trace, const Trace& core, TickRange covered, SeekableReplay& replay);

  // False if the trace lacks the functions that would show them.
  bool are_shown() const { return are_shown_; }
  // None unless the object's cycles differ from the core's in those ticks, and that shows at the last.
  std::optional<ObjectState> own_pose(ObjectId object, TickRange ticks);

 private:
  bool are_shown_ = false;
  std::map<ObjectId, std::vector<Tick>> differing_;
  std::optional<SeekableReplay> own_, of_core_;  // With only the objects that differ.
};

}  // namespace acreplay::viewer::inline playback
