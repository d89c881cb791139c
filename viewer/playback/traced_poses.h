// Poses the objects of a replay by what another implementation's trace says of them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "viewer/playback/timed_comparison.h"
#include "viewer/playback/traced_cycles.h"
#include "viewer/playback/traced_states.h"

namespace acreplay::viewer::inline playback {

// It starts from the core's pose, and changes what the trace shows to be otherwise. So a trace that agrees
// with the core is drawn like it at every tick, however little it says. Each pose tells what it rests on.
class TracedPoses {
 public:
  // `core` is the core's trace of `inputs`. Those are the replay's, perhaps with more probes.
  TracedPoses(std::shared_ptr<SeekableReplay> replay, const TimedTrace& traced, const Trace& core,
              const std::vector<Input>& inputs);

  Moment moment_at(Tick tick);

  // What it is posed from, or why it cannot be. It ends a sentence that begins "the actual side".
  std::string basis() const;

 private:
  void pose(ObjectState& object, Tick tick);

  std::shared_ptr<SeekableReplay> replay_;
  TracedStates states_;
  TracedCycles cycles_;
  TickRange covered_;
  std::optional<ObjectId> subject_;
  bool has_guessed_ = false;
};

}  // namespace acreplay::viewer::inline playback
