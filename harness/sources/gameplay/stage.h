// Where expanded inputs go: on to the next sink, and into a world of the expander's own, which tells the
// recipes what state things are in. That world runs only when it is asked, so a scenario without gameplay
// verbs pays next to nothing for it.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "core/world.h"
#include "decoders/scenario/scenario.h"

namespace acreplay::gameplay {

class Stage {
 public:
  // Told of each input once it is sent. It may send more.
  using Watcher = std::function<void(const Input& input, std::uint32_t line)>;

  // Borrows the sink.
  Stage(ScenarioSink& next, World empty, Watcher watcher)
      : next_(next), world_(std::move(empty)), watcher_(std::move(watcher)) {}

  void send(const Step& step);
  void send(ObjectId object, Verb verb, std::uint32_t line) { send({Input{object, std::move(verb)}, line}); }

  // One tick of the `tick` at `line`. Ticks with nothing sent between them go on as one step.
  void tick_once(double dt, std::uint32_t line);
  // Ends that `tick` with the ticks that are left of it, which need no looking at.
  void finish_ticks(verb::Tick rest, std::uint32_t line);

  // With all that was sent applied. A pointer into it holds until the next call.
  const Scene& scene();
  // Throws BadLine if there is no such object.
  const Object& object(ObjectId id);

 private:
  void flush_ticks();

  ScenarioSink& next_;
  World world_;
  Watcher watcher_;
  std::vector<Input> unapplied_;
  verb::Tick held_ticks_{.count = 0};
  std::uint32_t held_line_ = 0;
  ObjectId unspawned_{};  // The latest object that its spawn could not create.
};

}  // namespace acreplay::gameplay
