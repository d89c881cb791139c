// CPhysicsObj ties an object's parts together, as in retail.
//
// It and the managers are handles: they hold references to a Scene and an Object, and no state. Make
// one where it is needed, as in `CMotionInterp(obj).DoMotion(...)`, and let it go.
#pragma once

#include "object.h"
#include "scene.h"

namespace acreplay {

class CPhysicsObj {
 public:
  CPhysicsObj(Scene& world, Object& object) : scene(world), state(object) {}

  Scene& scene;
  Object& state;

  Tracer trace() const { return {scene.journal, state.id}; }

  // For ports that are entered below the world: see entries.h.
  Entered entered(const auto& asked) const { return {scene.watcher, state, asked}; }
  template <Function kFunction>
  void answer(auto... values) const {
    if (scene.watcher != nullptr) trace().enter<kFunction>(values...);
  }

  // The ways in for a key or a direct command. Each ends by completing what has already played.
  Code DoMotion(Motion motion, const MovementParameters& params) const;
  Code StopMotion(Motion motion, const MovementParameters& params) const;
  void StopCompletely() const;

  // Below the interpreter: these lead, by way of CPartArray, to the motion table.
  Code DoInterpretedMotion(Motion motion, float speed) const;
  Code StopInterpretedMotion(Motion motion, float speed) const;
  void MotionDone(Motion motion, bool success) const;

  // Drops every link, and fails every pending command.
  void RemoveLinkAnimations() const;
  void cancel_moveto() const;
  void set_on_walkable(bool on) const;
  void set_velocity(Vec3 velocity) const;
  // It stays ethereal for as long as another body overlaps it.
  void set_ethereal(bool on) const;

  // Puts the object somewhere at once. False if there is no room.
  bool place(const Frame& frame) const;

  void enter_world() const;
  void exit_world() const;
  void leave_world() const;
  void teleport_hook() const;
};

}  // namespace acreplay
