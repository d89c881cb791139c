// Walking, running and jumping. Turning is not told: a player does it all the time.
#include <fmt/format.h>

#include "harness/tools/timeline/narrator.h"

namespace acreplay::timeline {

void Narrator::change_gait(Actor& actor, Axis forward, Axis sidestep) {
  // The server sends backwards and left as a negative speed.
  std::vector<Motion> gait;
  if (forward.command == Motion::WalkForward || forward.command == Motion::RunForward ||
      forward.command == Motion::WalkBackwards)
    gait.push_back(forward.speed < 0 ? Motion::WalkBackwards : forward.command);
  if (sidestep.command == Motion::SideStepRight || sidestep.command == Motion::SideStepLeft)
    gait.push_back(sidestep.speed < 0 ? Motion::SideStepLeft : sidestep.command);
  if (gait.empty()) return close(actor.move, "stops");
  if (actor.move != nullptr && actor.move->motions == gait) return;
  actor.move = &open(actor, EpisodeKind::Move);
  actor.move->motions = std::move(gait);
}

void Narrator::take(Actor& actor, const cue::Keyed& keyed) {
  const auto& [forward, sidestep, turn] = keyed.keys.axes;
  const bool is_steered = actor.move != nullptr && actor.move->motions.empty();
  if (!keyed.keys.shows_command() && is_steered) return;
  // A key takes the player off its way, so what it had asked for will not come.
  if (keyed.keys.shows_command()) {
    actor.approaches_for_request = false;
    actor.steering.reset();
  }
  const bool runs = forward.command == Motion::WalkForward && keyed.keys.runs(forward);
  change_gait(actor, {runs ? Motion::RunForward : forward.command, forward.speed},
              {sidestep.command, sidestep.speed});
}

// A server repeats a move-to for as long as the target moves.
void Narrator::begin_move_to(Actor& actor, ObjectId target) {
  if (actor.move != nullptr && actor.move->motions.empty() && target != ObjectId::None &&
      actor.move->target.id == target)
    return;
  actor.move = &open(actor, EpisodeKind::Move);
  actor.move->target = party_of(target);
}

void Narrator::take(Actor& actor, const cue::Jumped& jumped) {
  add_detail(&open(actor, EpisodeKind::Jump), jumped.words);
}

void Narrator::take(Actor& actor, const cue::Launched& launched) {
  if (actor.sort == cue::Sort::Creature && launched.upward_speed > 0)
    take(actor, cue::Jumped{fmt::format("{:.3g} m/s upwards", launched.upward_speed)});
}

}  // namespace acreplay::timeline
