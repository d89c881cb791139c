// An object in a world of its own, whose state a pass sets as it pleases.
#pragma once

#include "core/physics_obj.h"

namespace acreplay::from_log {

struct LoneObject {
  // Borrows both.
  LoneObject(const MotionLibrary& library, TraceSink* sink) : scene(library) {
    scene.journal.sink = sink;
    state.body.presence = Presence::InCell;
  }

  CPhysicsObj handle() { return {scene, state}; }

  Scene scene;
  Object state;
};

}  // namespace acreplay::from_log
