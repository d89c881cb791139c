// A replay that can be wound to any tick, by running the core on from the nearest copy of its world.
#pragma once

#include <map>
#include <vector>

#include "core/world.h"
#include "viewer/playback/moment.h"

namespace acreplay::viewer::inline playback {

class SeekableReplay {
 public:
  // An input that cannot be applied is passed over.
  SeekableReplay(World empty, std::vector<Input> inputs, std::map<ObjectId, Guise> guises = {});

  Tick last_tick() const { return last_tick_; }
  const std::vector<Input>& inputs() const { return inputs_; }

  // Holds until the next call. Winding forwards by one tick costs one tick.
  World& at(Tick tick);
  Moment moment_at(Tick tick);

 private:
  struct Position {
    World world;
    std::size_t next_input = 0;
    std::uint32_t ticks_into_input = 0;
  };

  void apply_up_to_next_tick();
  void advance();

  std::vector<Input> inputs_;
  std::map<ObjectId, Guise> guises_;
  Tick last_tick_ = 0;
  Position now_;
  std::vector<Position> checkpoints_;
};

}  // namespace acreplay::viewer::inline playback
