#include "harness/sources/capture/wire_values.h"

#include <algorithm>
#include <cmath>

#include "core/messages.h"

namespace acreplay::from_capture {
namespace {

bool is_sane(const wire::Origin& origin) {
  constexpr float kFurthestMetres = 100'000;  // The whole world is 49 km across.
  return std::ranges::all_of(origin.origin, [](float part) { return std::abs(part) <= kFurthestMetres; });
}

std::optional<Vec3> world_position(const wire::Origin& origin) {
  return is_sane(origin) ? std::optional(shortened(exact_position(origin))) : std::nullopt;
}

}  // namespace

bool is_in_the_world(const wire::Origin& origin) { return origin.cell != 0 && is_sane(origin); }

std::optional<float> heading_in(const wire::Rotation& parts) {
  const auto [w, x, y, z] = parts;
  const bool is_upright = x == 0 && y == 0;
  const double length = is_upright
                            ? std::hypot(double{w}, double{z})
                            : std::hypot(std::hypot(double{w}, double{x}), std::hypot(double{y}, double{z}));
  if (!std::isfinite(length) || length < kEpsilon) return std::nullopt;
  return heading_of({w / length, x / length, y / length, z / length}) + 0.0F;
}

Vec3 shortened(Vec3 exact) {
  // Adding 0 turns a minus zero into the zero that the text gives.
  const auto rounded = [](double metres) { return std::round(metres * 10'000) / 10'000 + 0.0; };
  return {rounded(exact.x), rounded(exact.y), rounded(exact.z)};
}

Vec3 exact_position(const wire::Origin& origin) {
  return landblock_corner(CellId{origin.cell}) + Vec3{origin.origin[0], origin.origin[1], origin.origin[2]};
}

std::optional<Place> place_of(const wire::Position& position) {
  if (!is_in_the_world(position)) return std::nullopt;
  return Place{*world_position(position), heading_in(position.rotation), is_indoors(position),
               CellId{position.cell}};
}

float full_jump_speed(const wire::Jump& jump) {
  const float speed = jump.velocity[2] / std::min(jump.extent, 1.0F);
  return std::isfinite(speed) && speed > 0 ? speed : 0;
}

float WireValues::number(float value, float fallback) {
  if (std::isfinite(value)) return value + 0.0F;
  ++replaced_;
  return fallback;
}

Vec3 WireValues::vector(const wire::Vector& parts) {
  return {number(parts[0], 0), number(parts[1], 0), number(parts[2], 0)};
}

verb::UpdateMotion WireValues::interpreted(const wire::Movement& movement, bool autonomous) {
  const wire::InterpretedState& state = movement.state;
  verb::WireMotion sent{.header_style = movement.style,
                        .style = state.style,
                        .forward = state.forward_command,
                        .sidestep = state.sidestep_command,
                        .turn = state.turn_command,
                        .forward_speed = number(state.forward_speed.value_or(1), 1),
                        .sidestep_speed = number(state.sidestep_speed.value_or(1), 1),
                        .turn_speed = number(state.turn_speed.value_or(1), 1),
                        .autonomous = autonomous,
                        .long_jump = movement.long_jump(),
                        .stick_to = movement.sticky_object.value_or(ObjectId::None)};
  for (const wire::Action& action : state.actions) {
    sent.actions.push_back({action.command, action.stamp, number(action.speed, 1), action.autonomous});
  }
  return resolve(sent, numbering_);
}

verb::MoveToPosition WireValues::move_to(const wire::Movement& movement, bool autonomous) {
  const wire::MoveParams& sent = movement.move;
  const MovementParameters usual;
  const MovementParameters params{
      .flags = {sent.flags},
      .speed = number(sent.speed, usual.speed),
      .distance_to_object = number(sent.distance_to_object, usual.distance_to_object),
      .min_distance = number(sent.min_distance, usual.min_distance),
      .fail_distance = number(sent.fail_distance, usual.fail_distance),
      .desired_heading = number(sent.desired_heading, usual.desired_heading),
      .walk_run_threshold = number(sent.walk_run_threshold, usual.walk_run_threshold)};
  const std::optional<Vec3> destination = world_position(movement.destination);
  if (!destination) ++replaced_;
  return {{resolve(movement.style, numbering_), autonomous, params},
          destination.value_or(Vec3{}),
          number(movement.run_rate, 1)};
}

verb::MoveToMessage WireValues::turn_to(const wire::Movement& movement, bool autonomous) {
  const wire::TurnParams& sent = movement.turn;
  return {resolve(movement.style, numbering_),
          autonomous,
          {.flags = {sent.flags},
           .speed = number(sent.speed, 1),
           .desired_heading = number(sent.desired_heading, 0)}};
}

std::optional<Verb> WireValues::movement(const wire::Movement& movement, bool autonomous) {
  const auto sticks = [](std::uint32_t flags) { return MoveFlags{flags}.has(MoveFlag::Sticky); };
  switch (movement.type) {
    case wire::MovementKind::Interpreted: return interpreted(movement, autonomous);
    case wire::MovementKind::MoveToPosition: return move_to(movement, autonomous);
    case wire::MovementKind::TurnToHeading: return verb::TurnToHeading{turn_to(movement, autonomous)};
    case wire::MovementKind::MoveToObject:
      if (movement.target == ObjectId::None) return move_to(movement, autonomous);
      return verb::MoveToObject{move_to(movement, autonomous), movement.target, sticks(movement.move.flags)};
    case wire::MovementKind::TurnToObject: {
      verb::MoveToMessage turn = turn_to(movement, autonomous);
      const float fallback = number(movement.heading, 0);
      if (movement.target != ObjectId::None) {
        return verb::TurnToObject{turn, movement.target, fallback, sticks(movement.turn.flags)};
      }
      turn.params.desired_heading = fallback;
      return verb::TurnToHeading{turn};
    }
  }
  return std::nullopt;
}

}  // namespace acreplay::from_capture
