// TargetManager lets an object watch one other, and tells the objects that watch it where it is.
#pragma once

#include "physics_obj.h"

namespace acreplay {

class TargetManager {
 public:
  explicit TargetManager(CPhysicsObj obj) : obj_(obj), state_(obj.state.watch) {}

  // The target answers before this returns.
  void set_target(ObjectId target, double look_ahead_seconds);
  void set_look_ahead(double seconds);
  void clear_target();

  // At most twice a second, tells each watcher whose last news has grown stale.
  void HandleTargetting(double now);
  // This object has left the world or teleported.
  void dismiss_watchers();

 private:
  void send_position(ObjectId watcher, Vec3 predicted);
  void put_watchers_in_order();

  CPhysicsObj obj_;
  WatchState& state_;
};

}  // namespace acreplay
