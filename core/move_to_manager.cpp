#include "core/move_to_manager.h"

#include <utility>

#include "core/motion_interp.h"
#include "core/position_managers.h"
#include "core/target_manager.h"

namespace acreplay {
namespace {

constexpr float kSteeringSlackDegrees = 20;
constexpr double kLeastProgressPerSecond = 0.25;

float wrap_degrees(float angle) {
  if (std::abs(angle) < kEpsilon) return 0;
  return angle < 0 ? angle + 360 : angle;
}

float add_headings(float a, float b) { return a + b >= 360 ? a + b - 360 : a + b; }

// Whether a turn has taken `heading` past `goal`.
bool heading_greater(float heading, float goal, Motion turn) {
  const bool greater = std::abs(heading - goal) <= 180 ? heading > goal : goal > heading;
  return greater == (turn == Motion::TurnRight);
}

struct Gait {
  Motion command = Motion::None;  // None when there is no need to move.
  bool moving_away = false;
  HoldKey key = HoldKey::None;
};

Gait get_command(const MovementParameters& params, float distance) {
  const bool away = params.flags.has(MoveFlag::MoveAway);
  Gait gait;
  // Rule: moving-away
  if (away && !params.flags.has(MoveFlag::MoveTowards)) {
    if (distance < params.min_distance) gait = {Motion::WalkForward, true};
  } else if (distance > params.distance_to_object) {
    gait = {Motion::WalkForward, false};
  } else if (away && distance - params.min_distance < kEpsilon) {
    gait = {Motion::WalkBackwards, true};
  }
  // Rule: walk-or-run
  const bool too_far_to_walk = !params.flags.has(MoveFlag::CanWalk) ||
                               distance - params.distance_to_object > params.walk_run_threshold;
  if (params.flags.has(MoveFlag::CanCharge) || (params.flags.has(MoveFlag::CanRun) && too_far_to_walk)) {
    gait.key = HoldKey::Run;
  }
  return gait;
}

// The heading to hold, relative to the way to the target.
float get_desired_heading(Motion command, bool moving_away) {
  const bool forwards = command == Motion::WalkForward || command == Motion::RunForward;
  return (moving_away ? forwards : command == Motion::WalkBackwards) ? 180 : 0;
}

// Rule: distance-between-bodies
double cylinder_distance(Vec3 own_origin, Target own, Vec3 other_origin, Target other) {
  const double reach = distance(own_origin, other_origin) - own.radius - other.radius;
  const double gap = own_origin.z <= other_origin.z ? other_origin.z - (own_origin.z + own.height)
                                                    : own_origin.z - (other_origin.z + other.height);
  if (gap > 0) return reach > 0 ? std::hypot(gap, reach) : gap;
  return reach > 0 ? reach : -std::hypot(gap, reach);
}

}  // namespace

void MoveToManager::MoveToPosition(Vec3 position, const MovementParameters& params) {
  const Entered in = obj_.entered(request::MoveToPosition{position, params, obj_.state.interp.my_run_rate});
  obj_.trace().enter<Function::MoveToManager_MoveToPosition>(
      static_cast<float>(position.x), static_cast<float>(position.y), static_cast<float>(position.z),
      params.flags.bits, params.distance_to_object, params.speed);
  obj_.StopCompletely();
  state_.target_position = position;
  // The parameters are not stored yet, so this one distance is the straight one.
  // Rule: first-distance-is-straight
  plan_approach(params, heading_between(origin(), position));
  // Rule: final-heading
  if (params.flags.has(MoveFlag::UseFinalHeading)) queue_turn(params.desired_heading);
  state_.starting_position = origin();
  state_.movement_type = MovementType::MoveToPosition;
  state_.params = params;
  BeginNextNode();
}

// Rule: turn-begins-at-once
void MoveToManager::TurnToHeading(const MovementParameters& params) {
  const Entered in = obj_.entered(request::TurnToHeading{params});
  obj_.trace().enter<Function::MoveToManager_TurnToHeading>(params.flags.bits, params.desired_heading,
                                                            params.speed);
  if (params.flags.has(MoveFlag::StopCompletely)) obj_.StopCompletely();
  state_.params = params;
  state_.movement_type = MovementType::TurnToHeading;
  queue_turn(params.desired_heading);
  BeginNextNode();
}

void MoveToManager::MoveToObject(Target target, const MovementParameters& params, bool stick_on_arrival) {
  const Entered in =
      obj_.entered(request::MoveToObject{target, params, obj_.state.interp.my_run_rate, stick_on_arrival});
  obj_.trace().enter<Function::MoveToManager_MoveToObject>(
      target.id, target.radius, target.height, params.flags.bits, params.distance_to_object, params.speed);
  obj_.StopCompletely();
  state_.starting_position = origin();
  follow(MovementType::MoveToObject, target, params, stick_on_arrival);
}

void MoveToManager::TurnToObject(ObjectId target, const MovementParameters& params, bool stick_on_arrival) {
  const Entered in = obj_.entered(request::TurnToObject{target, params, stick_on_arrival});
  obj_.trace().enter<Function::MoveToManager_TurnToObject>(target, params.flags.bits, params.desired_heading,
                                                           params.speed);
  if (params.flags.has(MoveFlag::StopCompletely)) obj_.StopCompletely();
  follow(MovementType::TurnToObject, {target}, params, stick_on_arrival);
}

// The target answers inside set_target(), and that is what starts the movement.
void MoveToManager::follow(MovementType type, Target target, const MovementParameters& params,
                           bool stick_on_arrival) {
  state_.movement_type = type;
  state_.target = target;
  state_.params = params;
  state_.sticks_on_arrival = stick_on_arrival;
  state_.initialized = false;
  if (target.id == obj_.state.id) return CancelMoveTo();
  TargetManager(obj_).set_target(target.id, 0);
}

void MoveToManager::HandleUpdateTarget(ObjectId target, Vec3 position, Vec3 predicted) {
  if (target != state_.target.id) return;
  const Entered in = obj_.entered(request::TargetMoved{target, position, predicted});
  const bool moving = state_.movement_type == MovementType::MoveToObject;
  if (state_.initialized) {
    if (!moving) return;
    state_.target_position = position;
    state_.previous = state_.original = {.time = obj_.scene.clock};
    return;
  }
  state_.target_position = position;
  if (moving) {
    const float heading = heading_between(origin(), predicted);
    plan_approach(state_.params, heading);
    if (state_.params.flags.has(MoveFlag::UseFinalHeading))
      queue_turn(add_headings(heading, state_.params.desired_heading));
  } else {
    // Rule: turn-to-object-ignores-heading
    queue_turn(
        heading_between(origin(), position));  // Retail means to add `desired_heading`, but has lost it.
  }
  state_.initialized = true;
  BeginNextNode();
}

// Rule: lost-target
void MoveToManager::HandleLostTarget(ObjectId target) {
  if (target != state_.target.id) return;
  const Entered in = obj_.entered(request::TargetLost{target});
  CancelMoveTo();
}

void MoveToManager::plan_approach(const MovementParameters& params, float heading) {
  if (get_command(params, GetCurrentDistance()).command == Motion::None) return;
  queue_turn(heading);
  state_.pending_actions.push_back({MoveToState::Node::Kind::Move});
}

void MoveToManager::queue_turn(float heading) {
  state_.pending_actions.push_back({MoveToState::Node::Kind::Turn, heading});
}

void MoveToManager::finish_node() {
  state_.pending_actions.erase(state_.pending_actions.begin());
  BeginNextNode();
}

void MoveToManager::BeginNextNode() {
  obj_.trace().enter<Function::MoveToManager_BeginNextNode>();
  if (!state_.pending_actions.empty()) {
    const bool turn = state_.pending_actions.front().kind == MoveToState::Node::Kind::Turn;
    return turn ? BeginTurnToHeading() : BeginMoveForward();
  }
  const Target stick_to = state_.sticks_on_arrival ? state_.target : Target{};
  CleanUp();
  obj_.StopCompletely();
  if (stick_to.id == ObjectId::None) return;
  obj_.answer<Function::Answer_StickTo>(stick_to.id);
  StickyManager(obj_).StickTo(stick_to);
}

void MoveToManager::BeginTurnToHeading() {
  // Rule: turn-waits-for-motions
  if (CMotionInterp(obj_).motions_pending()) return;  // The next tick tries again.
  const float to_the_right =
      wrap_degrees(state_.pending_actions.front().heading - obj_.state.body.frame.get_heading());
  if (to_the_right <= kEpsilon || to_the_right + kEpsilon >= 360) return finish_node();

  // Rule: turn-the-shorter-way
  const Motion turn = to_the_right <= 180 ? Motion::TurnRight : Motion::TurnLeft;
  MovementParameters params = step_parameters(state_.params.speed);
  if (DoMotion(turn, params) != Code::Ok) return CancelMoveTo();
  state_.current_command = turn;
}

void MoveToManager::BeginMoveForward() {
  const float distance = GetCurrentDistance();
  const Gait gait = get_command(state_.params, distance);
  if (gait.command == Motion::None) return finish_node();

  MovementParameters params = step_parameters(state_.params.speed);
  params.hold_key_to_apply = gait.key;
  if (DoMotion(gait.command, params) != Code::Ok) return CancelMoveTo();
  state_.current_command = gait.command;
  state_.moving_away = gait.moving_away;
  state_.params.hold_key_to_apply = gait.key;
  state_.previous = state_.original = {distance, obj_.scene.clock};
}

void MoveToManager::HitGround() {
  if (is_active()) BeginNextNode();
}

void MoveToManager::UseTime() {
  if (state_.pending_actions.empty()) return;
  const Entered in = obj_.entered(request::UseTime{});
  if (!obj_.state.body.contact) return;
  const bool turn = state_.pending_actions.front().kind == MoveToState::Node::Kind::Turn;
  return turn ? HandleTurnToHeading() : HandleMoveToPosition();
}

void MoveToManager::HandleTurnToHeading() {
  const Motion turn = state_.current_command;
  if (turn != Motion::TurnRight && turn != Motion::TurnLeft) return BeginTurnToHeading();
  Frame& frame = obj_.state.body.frame;
  const float goal = state_.pending_actions.front().heading;
  // Rule: turn-snaps
  if (!heading_greater(frame.get_heading(), goal, turn)) return;

  frame.set_heading(goal);
  obj_.answer<Function::Answer_Facing>(frame.get_heading());
  MovementParameters params = step_parameters(1);
  StopMotion(std::exchange(state_.current_command, Motion::None), params);
  finish_node();
}

void MoveToManager::HandleMoveToPosition() {
  MovementParameters params = step_parameters(state_.params.speed);
  steer(params);
  const float left = GetCurrentDistance();
  // Rule: arrival
  if (CheckProgressMade(left)) {
    if (state_.moving_away ? left >= state_.params.min_distance : left <= state_.params.distance_to_object) {
      StopMotion(std::exchange(state_.current_command, Motion::None), params);
      end_aux_turn(params);
      finish_node();
    } else if (distance(state_.starting_position, origin()) > state_.params.fail_distance) {
      CancelMoveTo();
    }
  }
  if (state_.target.id != ObjectId::None) update_look_ahead(left);
}

void MoveToManager::steer(MovementParameters& params) {
  if (CMotionInterp(obj_).motions_pending()) return end_aux_turn(params);
  const float wanted = add_headings(heading_between(origin(), state_.target_position),
                                    get_desired_heading(state_.current_command, state_.moving_away));
  const float off = wrap_degrees(wanted - obj_.state.body.frame.get_heading());
  // Rule: steering
  if (off <= kSteeringSlackDegrees || off >= 360 - kSteeringSlackDegrees) return end_aux_turn(params);

  const Motion turn = off < 180 ? Motion::TurnRight : Motion::TurnLeft;
  if (std::exchange(state_.aux_command, turn) != turn) DoMotion(turn, params);
}

void MoveToManager::end_aux_turn(MovementParameters& params) {
  if (state_.aux_command != Motion::None) StopMotion(std::exchange(state_.aux_command, Motion::None), params);
}

bool MoveToManager::CheckProgressMade(float distance) {
  const double now = obj_.scene.clock;
  const auto gains_since = [&](const MoveToState::Progress& then) {
    const double gain = state_.moving_away ? distance - then.distance : then.distance - distance;
    return gain / (now - then.time) >= kLeastProgressPerSecond;
  };
  if (now - state_.previous.time <= 1) return true;
  if (!gains_since(state_.previous)) return false;
  state_.previous = {distance, now};
  return gains_since(state_.original);
}

// The target is asked where it will be by the time that this object can get there.
void MoveToManager::update_look_ahead(float distance) {
  const double speed = obj_.state.body.measured_velocity.length();
  if (speed > 0.1 && std::abs(distance / speed - obj_.state.watch.look_ahead) > 1) {
    TargetManager(obj_).set_look_ahead(distance / speed);
  }
}

void MoveToManager::CancelMoveTo() {
  if (!is_active()) return;
  const Entered in = obj_.entered(request::CancelMoveTo{});
  state_.pending_actions.clear();
  CleanUp();
  obj_.StopCompletely();
}

void MoveToManager::CleanUp() {
  MovementParameters params = step_parameters(1);
  if (state_.current_command != Motion::None) StopMotion(state_.current_command, params);
  end_aux_turn(params);
  if (state_.target.id != ObjectId::None) TargetManager(obj_).clear_target();
  state_ = {.pending_actions = std::move(state_.pending_actions)};  // Empty by now; this keeps its memory.
  state_.previous.time = state_.original.time = obj_.scene.clock;
}

float MoveToManager::GetCurrentDistance() const {
  if (!state_.params.flags.has(MoveFlag::UseSpheres))
    return static_cast<float>(distance(origin(), state_.target_position));
  return static_cast<float>(
      cylinder_distance(origin(), obj_.state.as_target(), state_.target_position, state_.target));
}

MovementParameters MoveToManager::step_parameters(float speed) const {
  MovementParameters params{.speed = speed, .hold_key_to_apply = state_.params.hold_key_to_apply};
  params.flags.set(MoveFlag::CancelMoveTo, false);
  return params;
}

Code MoveToManager::DoMotion(Motion motion, MovementParameters& params) {
  const Axis adjusted = CMotionInterp(obj_).adjust_motion({motion, params.speed}, params.hold_key_to_apply);
  params.speed = adjusted.speed;
  return CMotionInterp(obj_).DoInterpretedMotion(adjusted.command, params);
}

void MoveToManager::StopMotion(Motion motion, MovementParameters& params) {
  const Axis adjusted = CMotionInterp(obj_).adjust_motion({motion, params.speed}, params.hold_key_to_apply);
  params.speed = adjusted.speed;
  CMotionInterp(obj_).StopInterpretedMotion(adjusted.command, params);
}

}  // namespace acreplay
