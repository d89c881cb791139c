// What the State lines of a trace say, where that is not what the core's say.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "decoders/trace/trace.h"
#include "viewer/playback/moment.h"

namespace acreplay::viewer::inline playback {

// The last State line of one object at one tick.
class StatedPose {
 public:
  // `of_core` is the core's answer to the same probe, if there is one.
  StatedPose(const LoggedCall& line, const std::optional<LoggedCall>& of_core, std::optional<CellId> cell);

  Tick tick = 0;
  bool ends_its_tick = true;  // No input for the object follows it in that tick.

  bool has_animation() const;
  FieldMask lacking_place() const;
  bool moves_otherwise() const;  // Than the core.
  bool plays(const Playing& playing) const;

  // Each changes only what differs from the core by more than a comparison allows. So what matches is drawn
  // alike, even where rounding has put it on the other side of an animation frame.
  void give_motion(ObjectState& object) const;
  void give_queue_length(ObjectState& object) const;
  // Later on, the object keeps the distance from the core's that it had then.
  void give_place(ObjectState& object) const;

 private:
  struct Differing {
    LoggedCall line;
    std::optional<LoggedCall> of_core;
    std::optional<CellId> cell;
  };

  Playing playing() const;

  FieldMask present_, differing_fields_;
  std::unique_ptr<const Differing> differing_;  // Null for most.
};

class TracedStates {
 public:
  // `inputs` gave both traces.
  TracedStates(const Trace& trace, const Trace& core, const std::vector<Input>& inputs);

  // Null if there is none since the object was spawned.
  const StatedPose* latest(ObjectId object, Tick tick) const;
  bool show_animations() const;
  // Those that are drawn, and that no line has.
  std::vector<std::string_view> lacking_fields() const;

 private:
  void follow(const std::vector<Input>& inputs);

  std::unordered_map<ObjectId, std::vector<StatedPose>> poses_;
  std::unordered_map<ObjectId, std::vector<Tick>> spawns_;
  FieldMask shown_fields_;
};

}  // namespace acreplay::viewer::inline playback
