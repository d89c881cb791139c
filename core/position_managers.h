// The three managers that may rewrite the movement which the sequence proposes for a step. In each,
// `offset` is that movement, in the object's own axes and already scaled. They act in this order.
#pragma once

#include "physics_obj.h"

namespace acreplay {

// Glides a remote object to the positions that the server reports.
class InterpolationManager {
 public:
  explicit InterpolationManager(CPhysicsObj obj) : obj_(obj), state_(obj.state.glide) {}

  void InterpolateTo(Frame reported, bool keep_heading);
  void adjust_offset(Frame& offset, double seconds);
  // Places an object that has given up.
  void UseTime();
  void stop();

 private:
  bool made_progress(double distance_left, double glide_speed) const;
  void finish_node(bool success);

  CPhysicsObj obj_;
  GlideState& state_;
};

// Holds an attacker at arm's length from its target, and facing it, for a second.
class StickyManager {
 public:
  explicit StickyManager(CPhysicsObj obj) : obj_(obj), state_(obj.state.stick) {}

  void StickTo(Target target);
  void UnStick();
  void HandleUpdateTarget(ObjectId target, Vec3 position);
  void HandleLostTarget(ObjectId target);
  void adjust_offset(Frame& offset, double seconds) const;
  void UseTime();

 private:
  CPhysicsObj obj_;
  std::optional<StickState>& state_;
};

// Slows an object that has gone a long way since the server last spoke of it.
class ConstraintManager {
 public:
  explicit ConstraintManager(CPhysicsObj obj) : obj_(obj), state_(obj.state.constraint) {}

  void constrain(double slack_used);
  void adjust_offset(Frame& offset);
  bool is_fully_constrained() const { return state_ && state_->slack_used > 0.9 * state_->maximum; }

 private:
  CPhysicsObj obj_;
  std::optional<ConstraintState>& state_;
};

}  // namespace acreplay
