// CMotionInterp holds what an object is trying to do, decides what it may do, and tells the table.
#pragma once

#include <span>

#include "physics_obj.h"

namespace acreplay {

// Whether a jump may start while that motion plays.
Code motion_allows_jump(Motion motion, Numbering numbering);

// Left becomes right, and backwards forwards, at a negative speed. Anything else stays as it is.
Axis mirror_command(Axis raw_command);

class CMotionInterp {
 public:
  explicit CMotionInterp(CPhysicsObj obj) : obj_(obj), state_(obj.state.interp) {}

  // Commands: motion_interp.cpp.
  Code DoMotion(Motion motion, const MovementParameters& params);
  Code StopMotion(Motion motion, const MovementParameters& params);
  Code DoInterpretedMotion(Motion motion, const MovementParameters& params);
  Code StopInterpretedMotion(Motion motion, const MovementParameters& params);
  // What follows the contact test in StopInterpretedMotion. Retail inlines this to stop the turn.
  Code stop_in_table(Motion motion, const MovementParameters& params);
  void StopCompletely();
  void set_hold_run(bool on, bool cancel_moveto);
  Axis adjust_motion(Axis raw_command, HoldKey key) const;

  // Whole states.
  void apply_current_movement(bool cancel_moveto, bool disallow_jump);
  void move_to_interpreted_state(const Movement& movement, std::span<const Action> actions);
  void enter_default_state();
  void ReportExhaustion();

  // Completion.
  void MotionDone();
  void HandleExitWorld();
  bool motions_pending() const { return !state_.pending_motions.empty(); }

  // The ground and jumping: motion_interp_jump.cpp.
  void HitGround();
  void LeaveGround();
  Code charge_jump();
  void set_standing_longjump(bool on);
  Code jump(float extent);
  float run_rate() const;
  float get_max_speed() const;
  float get_adjusted_max_speed() const;

 private:
  bool feels_gravity() const { return obj_.state.is_creature() && obj_.state.body.gravity; }
  Code allows_jump(Motion motion) const { return motion_allows_jump(motion, obj_.scene.numbering); }

  Axis apply_run_to_command(Axis command) const;
  bool contact_allows_move(Motion motion) const;
  bool is_held_back(Motion motion) const;
  Code refusal_of(Motion motion) const;
  Code do_in_table(Motion motion, const MovementParameters& params);
  void SetHoldKey(HoldKey key, bool cancel_moveto);
  void add_to_queue(std::uint32_t context_id, Motion motion, Code jump_error);
  void flush_if_cell_less();
  void apply_raw_or_interpreted(bool cancel_moveto, bool disallow_jump);
  void apply_raw_movement(bool cancel_moveto, bool disallow_jump);
  void apply_interpreted_movement(bool cancel_moveto, bool disallow_jump);
  void play_listed_action(const Action& action);

  Code jump_charge_is_allowed() const;
  Code jump_is_allowed() const;
  Vec3 get_state_velocity() const;
  Vec3 get_leave_ground_velocity() const;

  CPhysicsObj obj_;
  InterpState& state_;
};

// The speeds for which the human's animations were made, in metres a second.
inline constexpr float kWalkSpeed = 3.12F;
inline constexpr float kRunSpeed = 4;
inline constexpr float kSidestepSpeed = 1.25F;

}  // namespace acreplay
