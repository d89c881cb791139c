// The built-in core as a port that is entered below the world: each line becomes one call, as in any adapter.
#pragma once

#include <map>

#include "core/physics_obj.h"
#include "decoders/scenario/entry_lines.h"

namespace acreplay::tools {

class EnteredCore final : private EntryWatcher {
 public:
  // Borrows the library and the sink.
  EnteredCore(const MotionLibrary& library, TraceSink& sink) : library_(library), sink_(sink) {}

  void set_numbering(Numbering numbering) { numbering_ = numbering; }
  // Throws BadLine. A mark is the caller's to echo.
  void take(const EntryLine& line);

 private:
  // Each object has a scene to itself, so that nothing but a line can tell it of another.
  struct Alone {
    Scene scene;
    float jump_speed = 0;
  };

  void on_request(Object& /*object*/, const Request& /*asked*/) override {}
  void on_return(Object& /*object*/) override {}
  void create(ObjectId id, const request::Create& asked);

  const MotionLibrary& library_;
  TraceSink& sink_;
  Numbering numbering_ = Numbering::Of2013;
  request::Clock clock_;
  std::map<ObjectId, Alone> objects_;
};

}  // namespace acreplay::tools
