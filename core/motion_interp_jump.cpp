// The part of CMotionInterp that deals with jumping, falling and landing.
#include <algorithm>

#include "core/motion_interp.h"
#include "core/position_managers.h"
#include "core/qualities.h"

namespace acreplay {
namespace {

constexpr bool is_between(Motion motion, Motion first, Motion last) {
  return motion >= first && motion <= last;
}

// Rule: late-jump-refusals
bool is_purple_power_up(Motion motion, Numbering numbering) {
  const std::uint32_t first = numbering == Numbering::Late ? 0x1000012B : 0x10000128;
  return is_between(motion, Motion{first}, Motion{first + 9});
}

// The motions in which a jump cannot even be charged.
// Rule: jump-postures
bool is_grounding(Motion motion, Numbering numbering) {
  return motion == Motion::Fallen || is_between(motion, Motion::Crouch, Motion::Sleeping) ||
         (numbering == Numbering::Late && motion == Motion::Sanctuary);
}

}  // namespace

Code motion_allows_jump(Motion motion, Numbering numbering) {
  constexpr Motion kLateTelegraphCast{0x1000019B};
  // Rule: jump-while-busy
  const bool busy = is_between(motion, Motion::Reload, Motion::Pickup) ||
                    is_between(motion, Motion::AimLevel, Motion::MagicPray) ||
                    is_between(motion, Motion::MagicPowerUp01, Motion::MagicPowerUp10) ||
                    is_purple_power_up(motion, numbering) ||
                    (numbering == Numbering::Late && motion == kLateTelegraphCast);
  return busy || is_grounding(motion, numbering) ? Code::CannotJumpFromHere : Code::Ok;
}

void CMotionInterp::HitGround() {
  obj_.trace().enter<Function::CMotionInterp_HitGround>();
  if (!feels_gravity()) return;
  obj_.RemoveLinkAnimations();
  apply_current_movement(false, false);
}

void CMotionInterp::LeaveGround() {
  obj_.trace().enter<Function::CMotionInterp_LeaveGround>();
  if (!feels_gravity()) return;
  const Vec3 velocity = get_leave_ground_velocity();
  obj_.answer<Function::Answer_TakeOff>(static_cast<float>(velocity.x), static_cast<float>(velocity.y),
                                        static_cast<float>(velocity.z));
  obj_.set_velocity(obj_.state.body.frame.rotation.rotate(velocity));
  state_.standing_longjump = false;
  state_.jump_extent = 0;
  obj_.RemoveLinkAnimations();
  apply_current_movement(false, false);
}

// Rule: player-keeps-its-rate
float CMotionInterp::run_rate() const {
  return obj_.state.is_player() ? InqRunRate(obj_.state) : state_.my_run_rate;
}

float CMotionInterp::get_max_speed() const { return kRunSpeed * run_rate(); }

float CMotionInterp::get_adjusted_max_speed() const {
  const Axis& forward = state_.interpreted.forward;
  return forward.command == Motion::RunForward ? kRunSpeed * forward.speed : get_max_speed();
}

// In the object's own axes, as is the next.
// Rule: take-off-velocity
Vec3 CMotionInterp::get_state_velocity() const {
  const InterpretedMotionState& moving = state_.interpreted;
  Vec3 velocity;
  if (moving.sidestep.command == Motion::SideStepRight) velocity.x = kSidestepSpeed * moving.sidestep.speed;
  if (moving.forward.command == Motion::WalkForward) velocity.y = kWalkSpeed * moving.forward.speed;
  if (moving.forward.command == Motion::RunForward) velocity.y = kRunSpeed * moving.forward.speed;

  const double speed = velocity.length();
  if (speed <= get_max_speed()) return velocity;
  if (speed > 0) return velocity * (get_max_speed() / speed);
  obj_.trace().hazard(Hazard::ZeroVelocityScaled);
  return {};
}

Vec3 CMotionInterp::get_leave_ground_velocity() const {
  const Object& object = obj_.state;
  Vec3 velocity = get_state_velocity();
  if (object.is_player() && state_.jump_extent >= kEpsilon) {
    velocity.z = InqJumpVelocity(object, std::min(state_.jump_extent, 1.0F));
  }
  // Rule: leaving-the-ground
  return velocity.is_tiny() ? object.body.frame.to_local(object.body.velocity) : velocity;
}

// Rule: who-may-jump
Code CMotionInterp::jump_charge_is_allowed() const {
  // The client knows only its own player's burden, and answers "no" for everyone else.
  if (!obj_.state.is_player() || !CanJump(obj_.state)) return Code::TooLoadedToJump;
  return is_grounding(state_.interpreted.forward.command, obj_.scene.numbering) ? Code::CannotJumpFromHere
                                                                                : Code::Ok;
}

Code CMotionInterp::charge_jump() {
  const Entered in = obj_.entered(request::ChargeJump{});
  obj_.trace().enter<Function::CMotionInterp_charge_jump>();
  const Code code = jump_charge_is_allowed();
  const InterpretedMotionState& moving = state_.interpreted;
  const bool standing_still = obj_.state.body.on_ground() && moving.forward.command == Motion::Ready &&
                              moving.sidestep.command == Motion::None && moving.turn.command == Motion::None;
  // Rule: standing-long-jump
  if (code == Code::Ok && standing_still) state_.standing_longjump = true;
  return code;
}

void CMotionInterp::set_standing_longjump(bool on) {
  const Entered in = obj_.entered(request::SetLongJump{on});
  state_.standing_longjump = on;
}

Code CMotionInterp::jump_is_allowed() const {
  if (feels_gravity() && !obj_.state.body.on_ground()) return Code::NotOnGround;
  if (ConstraintManager(obj_).is_fully_constrained()) return Code::GeneralFailure;
  // Rule: queued-jump-refusal
  Code code = motions_pending() ? state_.pending_motions.front().jump_error : Code::Ok;
  if (code == Code::Ok) code = jump_charge_is_allowed();
  return code == Code::Ok ? allows_jump(state_.interpreted.forward.command) : code;
}

Code CMotionInterp::jump(float extent) {
  const Entered in = obj_.entered(request::Jump{extent});
  obj_.trace().enter<Function::CMotionInterp_jump>(extent);
  obj_.cancel_moveto();
  const Code code = jump_is_allowed();
  if (code == Code::Ok) {
    obj_.state.jump_cost = JumpStaminaCost(obj_.state, extent);
    state_.jump_extent = extent;
    obj_.set_on_walkable(false);
  } else {
    state_.standing_longjump = false;
  }
  return code;
}

}  // namespace acreplay
