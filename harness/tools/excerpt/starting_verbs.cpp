#include "harness/sources/capture/keys.h"
#include "harness/sources/capture/wire_values.h"
#include "harness/tools/excerpt/excerpt.h"

namespace acreplay::excerpt {
namespace {

using from_capture::shortened;

void add_held_keys(const RawMotionState& raw, std::vector<Verb>& verbs) {
  verbs.emplace_back(verb::StopCompletely{.take_control = true});
  for (const auto& [axis, hold_key] : {std::pair(raw.forward, raw.forward_holdkey),
                                       {raw.sidestep, raw.sidestep_holdkey},
                                       {raw.turn, raw.turn_holdkey}}) {
    if (axis.command != Motion::None && axis.command != Motion::Ready)
      verbs.emplace_back(from_capture::press({axis.command, axis.speed, hold_key}));
  }
}

Movement without_left_over_speeds(Movement state) {
  for (Axis* axis : {&state.sidestep, &state.turn}) {
    if (axis->command == Motion::None) *axis = {};
  }
  return state;
}

}  // namespace

StartingVerbs starting_verbs_of(const Object& object, const Verb* last_move) {
  const Body& body = object.body;
  const InterpState& interp = object.interp;
  verb::Spawn spawn = object.traits;
  spawn.pos = shortened(body.frame.origin);
  spawn.heading = body.frame.get_heading();
  spawn.placed = false;
  spawn.cell = object.land.cell;
  spawn.deck = object.deck.deck;
  StartingVerbs opening{{spawn}};

  const bool follows_keys = object.is_player() && object.last_move_was_autonomous;
  const bool is_steered = object.move_to.movement_type != MovementType::None && last_move != nullptr;
  const Movement state = follows_keys || is_steered ? Movement{interp.interpreted.style}
                                                    : without_left_over_speeds(interp.interpreted);
  // It comes while there is no cell, so the object appears in its cycle, and plays no link.
  if (object.table != nullptr && state != Movement())
    opening.creation.emplace_back(verb::UpdateMotion{state});
  if (body.hidden || body.frozen || body.gravity != object.is_creature() || object.land.state)
    opening.creation.emplace_back(
        verb::SetState{body.gravity, body.hidden, body.frozen,
                       object.land.state ? std::optional(body.ethereal) : std::nullopt, object.land.state});
  if (object.skills) opening.creation.emplace_back(*object.skills);
  if (interp.raw.current_holdkey == HoldKey::Run) opening.creation.emplace_back(verb::HoldRun{true});
  if (follows_keys) add_held_keys(interp.raw, opening.creation);
  if (body.has_cell()) opening.creation.emplace_back(verb::EnterWorld{});

  if (is_steered) opening.going_on.push_back(*last_move);
  if (object.stick && !follows_keys && !is_steered)
    opening.going_on.emplace_back(verb::UpdateMotion{.movement = state, .stick_to = object.stick->target.id});
  if (interp.standing_longjump && follows_keys) opening.going_on.emplace_back(verb::ChargeJump{});
  if (!object.is_player() && !body.on_ground() && !body.velocity.is_tiny())
    opening.going_on.emplace_back(
        verb::VectorUpdate{shortened(body.velocity), body.omega, body.land_z.value_or(body.ground_z)});
  return opening;
}

}  // namespace acreplay::excerpt
