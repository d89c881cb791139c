#include "core/physics_obj.h"

#include "core/motion_interp.h"
#include "core/motion_table_manager.h"
#include "core/move_to_manager.h"
#include "core/position_managers.h"
#include "core/target_manager.h"

namespace acreplay {

// Rule: sweep
Code CPhysicsObj::DoMotion(Motion motion, const MovementParameters& params) const {
  state.last_move_was_autonomous = true;
  if (state.table == nullptr) return Code::NoMotionTable;
  const Entered in = entered(request::DoMotion{{motion, params}});
  const Code code = CMotionInterp(*this).DoMotion(motion, params);
  MotionTableManager(*this).CheckForCompletedMotions();
  return code;
}

Code CPhysicsObj::StopMotion(Motion motion, const MovementParameters& params) const {
  state.last_move_was_autonomous = true;
  if (state.table == nullptr) return Code::NoMotionTable;
  const Entered in = entered(request::StopMotion{{motion, params}});
  const Code code = CMotionInterp(*this).StopMotion(motion, params);
  MotionTableManager(*this).CheckForCompletedMotions();
  return code;
}

void CPhysicsObj::StopCompletely() const {
  if (state.table == nullptr) return;
  const Entered in = entered(request::StopCompletely{});
  CMotionInterp(*this).StopCompletely();
  MotionTableManager(*this).CheckForCompletedMotions();
}

Code CPhysicsObj::DoInterpretedMotion(Motion motion, float speed) const {
  trace().enter<Function::CPhysicsObj_DoInterpretedMotion>(motion, speed);
  trace().enter<Function::CPartArray_DoInterpretedMotion>(motion, speed);
  if (state.table == nullptr) return Code::NoMotionTable;
  return MotionTableManager(*this).PerformMovement({MovementType::InterpretedCommand, motion, speed});
}

Code CPhysicsObj::StopInterpretedMotion(Motion motion, float speed) const {
  trace().enter<Function::CPhysicsObj_StopInterpretedMotion>(motion, speed);
  trace().enter<Function::CPartArray_StopInterpretedMotion>(motion, speed);
  if (state.table == nullptr) return Code::NoMotionTable;
  return MotionTableManager(*this).PerformMovement({MovementType::StopInterpretedCommand, motion, speed});
}

void CPhysicsObj::MotionDone(Motion motion, bool success) const {
  trace().enter<Function::CPhysicsObj_MotionDone>(motion, success);
  CMotionInterp(*this).MotionDone();
}

void CPhysicsObj::RemoveLinkAnimations() const { MotionTableManager(*this).HandleEnterWorld(); }

void CPhysicsObj::cancel_moveto() const { MoveToManager(*this).CancelMoveTo(); }

void CPhysicsObj::set_on_walkable(bool on) const {
  if (state.land.is_in_use()) trace().enter<Function::CPhysicsObj_set_on_walkable>(on);
  if (state.body.walkable == on) return;
  state.body.walkable = on;
  if (state.table == nullptr) return;
  if (on) {
    const Entered in = entered(request::HitGround{});
    CMotionInterp(*this).HitGround();
    MoveToManager(*this).HitGround();
  } else {
    const Entered in = entered(request::LeaveGround{});
    CMotionInterp(*this).LeaveGround();
  }
}

void CPhysicsObj::set_velocity(Vec3 velocity) const {
  // Rule: top-speed
  constexpr double kTopSpeed = 50;
  if (!velocity.is_finite()) return trace().hazard(Hazard::NotANumber);
  const double speed = velocity.length();
  state.body.velocity = speed > kTopSpeed ? velocity * (kTopSpeed / speed) : velocity;
}

void CPhysicsObj::set_ethereal(bool on) const {
  state.land.waits_to_be_solid = !on && state.body.ethereal && scene.ground->is_overlapped(scene, state);
  state.body.ethereal = on || state.land.waits_to_be_solid;
}

bool CPhysicsObj::place(const Frame& frame) const { return scene.ground->place(*this, frame); }

void CPhysicsObj::enter_world() const {
  state.body.velocity = {};
  place(state.body.frame);
  if (state.table != nullptr) MotionTableManager(*this).HandleEnterWorld();
}

void CPhysicsObj::exit_world() const {
  MotionTableManager(*this).HandleExitWorld();
  CMotionInterp(*this).HandleExitWorld();
  StickyManager(*this).UnStick();
  TargetManager(*this).clear_target();
  TargetManager(*this).dismiss_watchers();
}

void CPhysicsObj::leave_world() const {
  scene.ground->leave(scene, state);
  state.body.presence = Presence::Held;
  state.body.contact = false;
  set_on_walkable(false);
}

void CPhysicsObj::teleport_hook() const {
  cancel_moveto();
  StickyManager(*this).UnStick();
  InterpolationManager(*this).stop();
  state.constraint.reset();
  TargetManager(*this).clear_target();
  TargetManager(*this).dismiss_watchers();
}

}  // namespace acreplay
