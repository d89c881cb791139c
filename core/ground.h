// The seam between the motion system and what it stands on. The motion system proposes where an object
// should go; the ground says where it gets to. In retail that is collision, in CTransition.
#pragma once

#include "object.h"

namespace acreplay {

// Where an object has got to, and whether it stands on something there.
struct Footing {
  Vec3 origin;
  bool touches = false;
};

// It holds no state of any object, so that worlds can share it.
class Ground {
 public:
  virtual ~Ground() = default;

  virtual void begin_step(Object& object) const = 0;
  // For a step from where the object is. Its velocity is already that of the step's end.
  virtual Footing transition(const Object& object, Vec3 proposed) const = 0;
  // For an object that is put somewhere at once.
  virtual Footing place(Object& object, Vec3 wanted) const = 0;
  // A message has said that the object stands at this height.
  virtual void take_report(Object& object, double z) const = 0;
};

}  // namespace acreplay
