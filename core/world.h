// The core's front door: a world takes inputs, and reports each call that they lead to.
//
// It opens no file, reads no clock and has no global, so the same inputs always give the same calls.
// It is a value: copy it to keep a moment, and assign it to go back. A copy shares the library and the sink.
#pragma once

#include <cstdint>

#include "inputs.h"
#include "scene.h"

namespace acreplay {

// Why an input could not be applied at all. It has then changed nothing. A command that the motion
// system refuses is not among these: that is a Result line.
enum class InputStatus : std::uint8_t {
  Applied,
  NoSuchObject,
  ObjectExists,
  NoSuchTable,
  NoSuchLabel,
  NoSuchShape
};

class World {
 public:
  // Borrows both. With no sink, nothing is traced.
  explicit World(const MotionLibrary& library, Numbering numbering = Numbering::Of2013,
                 TraceSink* sink = nullptr);

  [[nodiscard]] InputStatus apply(const Input& input);

  void set_sink(TraceSink* sink) { scene_.journal.sink = sink; }
  std::uint32_t ticks() const { return scene_.journal.tick; }
  const Object* find(ObjectId id) const { return scene_.find(id); }

  Scene& scene() { return scene_; }
  const Scene& scene() const { return scene_; }

 private:
  InputStatus spawn(ObjectId id, const verb::Spawn& traits);

  Scene scene_;
};

}  // namespace acreplay
