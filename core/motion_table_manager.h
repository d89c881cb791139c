// MotionTableManager counts the animations of each command, and reports the command once they have played.
#pragma once

#include "physics_obj.h"

namespace acreplay {

class MotionTableManager {
 public:
  explicit MotionTableManager(CPhysicsObj obj) : obj_(obj), queue_(obj.state.queue) {}

  // The one way from the interpreter to the table.
  Code PerformMovement(const TableRequest& asked);
  void initialize_state();
  void add_to_queue(Motion motion, std::uint32_t num_anims);

  void AnimationDone(bool success);
  bool has_completed_motion() const {
    return !queue_.pending_animations.empty() && queue_.pending_animations.front().num_anims == 0;
  }
  void CheckForCompletedMotions() {
    const Entered in = obj_.entered(request::Sweep{});
    while (has_completed_motion()) complete_head(true);
  }

  // Drops every link and fails every pending command.
  void HandleEnterWorld();
  void HandleExitWorld();

 private:
  CMotionTable table() const;
  void append(AnimationQueue::Entry entry);
  void remove_redundant_links();
  void truncate_animation_list(std::size_t last_kept);
  void complete_head(bool success);

  CPhysicsObj obj_;
  AnimationQueue& queue_;
};

}  // namespace acreplay
