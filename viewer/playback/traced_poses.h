// Poses the objects of a replay by what another implementation's trace says of them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "decoders/trace/trace.h"
#include "viewer/playback/seekable_replay.h"

namespace acreplay::viewer::inline playback {

struct TickRange {
  Tick first = 0, last = 0;

  bool contains(Tick tick) const { return tick >= first && tick <= last; }
  friend bool operator==(TickRange, TickRange) = default;
};

// A State line of the very tick is the best evidence. Between those, the trace's cycles are played by the
// core's own tables. With neither, the last State line is held, and marked as such.
class TracedPoses {
 public:
  // A call with no object or tick is of no use. The trace tells of the ticks `covered`, and of one object
  // only if `subject` is given.
  TracedPoses(std::shared_ptr<SeekableReplay> replay, const Trace& trace, TickRange covered,
              std::optional<ObjectId> subject);

  Moment moment_at(Tick tick);

  // What it is posed from, or why it cannot be, in a sentence.
  const std::string& basis() const { return basis_; }

 private:
  struct Stated {
    Tick tick = 0;
    std::optional<Motion> style, substate;
    std::optional<Playing> playing;
    std::optional<Vec3> position;
    std::optional<float> heading;
  };

  static Stated read_state(const LoggedCall& call);
  const Stated* latest_state(ObjectId object, Tick tick) const;
  void pose(ObjectState& object, Tick tick);

  std::shared_ptr<SeekableReplay> replay_;
  std::optional<SeekableReplay> by_cycles_;
  std::unordered_map<ObjectId, std::vector<Stated>> states_;
  TickRange covered_;
  std::optional<ObjectId> subject_;
  std::string basis_;
};

}  // namespace acreplay::viewer::inline playback
