// MoveToManager steers an object to a place, an object or a heading, by giving the interpreter commands.
#pragma once

#include "physics_obj.h"

namespace acreplay {

class MoveToManager {
 public:
  explicit MoveToManager(CPhysicsObj obj) : obj_(obj), state_(obj.state.move_to) {}

  // Each expects the manager to be idle.
  void MoveToPosition(Vec3 position, const MovementParameters& params);
  void MoveToObject(Target target, const MovementParameters& params, bool stick_on_arrival);
  void TurnToHeading(const MovementParameters& params);
  void TurnToObject(ObjectId target, const MovementParameters& params, bool stick_on_arrival);

  void CancelMoveTo();
  void HandleUpdateTarget(ObjectId target, Vec3 position, Vec3 predicted);
  void HandleLostTarget(ObjectId target);
  void HitGround();
  void UseTime();

  bool is_active() const { return state_.movement_type != MovementType::None; }

 private:
  void follow(MovementType type, Target target, const MovementParameters& params, bool stick_on_arrival);
  void plan_approach(const MovementParameters& params, float heading);
  void queue_turn(float heading);
  void finish_node();

  void BeginNextNode();
  void BeginTurnToHeading();
  void BeginMoveForward();
  void HandleTurnToHeading();
  void HandleMoveToPosition();
  void steer(MovementParameters& params);
  void end_aux_turn(MovementParameters& params);
  bool CheckProgressMade(float distance);
  void update_look_ahead(float distance);
  void CleanUp();

  float GetCurrentDistance() const;
  Vec3 origin() const { return obj_.state.body.frame.origin; }
  MovementParameters step_parameters(float speed) const;
  // Retail's _DoMotion and _StopMotion. They leave the adjusted speed in `params`.
  Code DoMotion(Motion motion, MovementParameters& params);
  void StopMotion(Motion motion, MovementParameters& params);

  CPhysicsObj obj_;
  MoveToState& state_;
};

}  // namespace acreplay
