// The seam between the motion system and what it stands on. The motion system proposes where an object
// should go; the ground says where it gets to. In retail that is collision, in CTransition.
//
// There are two grounds: flat_world.h, and collision/land_ground.h.
#pragma once

#include "object.h"

namespace acreplay {

class CPhysicsObj;
class Scene;

// It holds no state of any object, so that worlds can share it.
class Ground {
 public:
  virtual ~Ground() = default;

  virtual void begin_step(CPhysicsObj obj) const = 0;
  // Takes the object as far as it gets in a step. Its velocity is already that of the step's end.
  virtual void transition(CPhysicsObj obj, const Frame& proposed, double seconds) const = 0;
  // Puts it somewhere at once. False if there is no room, and then it stays.
  virtual bool place(CPhysicsObj obj, const Frame& wanted) const = 0;
  // The server has said that it stands at this height.
  virtual void take_report(CPhysicsObj obj, double z) const = 0;
  // The player has said where it is, and its frame has been set to that.
  virtual void take_own_report(CPhysicsObj obj, bool has_contact) const = 0;

  // Only the land has a use for these.
  virtual void leave(Scene& /*scene*/, Object& /*object*/) const {}
  virtual bool is_overlapped(Scene& /*scene*/, Object& /*object*/) const { return false; }
  // Each is false if there is no land, or it lacks the setup.
  virtual bool put(Scene& /*scene*/, ObjectId /*id*/, const verb::Obstacle& /*obstacle*/) const {
    return false;
  }
  virtual bool make(Scene& /*scene*/, ObjectId /*id*/, const verb::Transition& /*asked*/) const {
    return false;
  }
};

}  // namespace acreplay
