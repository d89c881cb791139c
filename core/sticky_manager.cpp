#include "core/motion_interp.h"
#include "core/position_managers.h"
#include "core/target_manager.h"

namespace acreplay {
namespace {

constexpr double kStickSeconds = 1;
constexpr double kStickLookAheadSeconds = 0.5;
constexpr double kArmsLength = 0.3;

double stick_speed_of(CPhysicsObj obj) {
  const double speed = obj.state.table ? 5 * CMotionInterp(obj).get_max_speed() : 0;
  return speed >= kEpsilon ? speed : 15;
}

}  // namespace

// Rule: sticking
void StickyManager::StickTo(Target target) {
  UnStick();
  state_ = StickState{.target = target, .deadline = obj_.scene.clock + kStickSeconds};
  TargetManager(obj_).set_target(target.id, kStickLookAheadSeconds);
}

void StickyManager::UnStick() {
  if (!state_) return;
  state_.reset();
  TargetManager(obj_).clear_target();
  obj_.cancel_moveto();
}

void StickyManager::HandleUpdateTarget(ObjectId target, Vec3 position) {
  if (state_ && state_->target.id == target) state_->last_position = position;
}

void StickyManager::HandleLostTarget(ObjectId target) {
  if (state_ && state_->target.id == target) UnStick();
}

void StickyManager::adjust_offset(Frame& offset, double seconds) const {
  if (!state_) return;
  const Frame& own = obj_.state.body.frame;
  const Object* target = obj_.scene.find(state_->target.id);
  const Vec3 there = target ? target->body.frame.origin : state_->last_position;

  Vec3 way = own.to_local(there - own.origin);
  way.z = 0;
  way = way.length() < kEpsilon ? Vec3{} : way * (1 / way.length());
  const double gap =
      distance(own.origin, there) - obj_.state.as_target().radius - state_->target.radius - kArmsLength;
  const double reach = stick_speed_of(obj_) * seconds;
  // An object that is much too close thus moves closer still, as in retail.
  // Rule: too-close-moves-closer
  offset.origin = way * (std::abs(gap) <= reach ? gap : reach);
  offset.rotation = level_rotation(heading_between(own.origin, there) - own.get_heading());
}

void StickyManager::UseTime() {
  if (state_ && obj_.scene.clock > state_->deadline) UnStick();
}

}  // namespace acreplay
