// The two entry points that many clients have in place of the interpreter. They lead straight to the table.
#pragma once

#include "core/physics_obj.h"

namespace acreplay {

class AnimationSequencer {
 public:
  explicit AnimationSequencer(CPhysicsObj obj) : obj_(obj) {}

  // A style of None keeps the present one.
  Code SetCycle(Motion style, Motion motion, float speed);
  Code PlayAction(Motion motion, float speed);

 private:
  Code perform(Axis command);

  CPhysicsObj obj_;
};

}  // namespace acreplay
