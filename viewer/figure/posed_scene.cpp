#include "viewer/figure/posed_scene.h"

#include <fmt/format.h>

#include <algorithm>

namespace acreplay::viewer::inline figure {
namespace {

constexpr double kLeapMetres = 1.5;  // A longer move in one step is a teleport.

std::vector<Vec3> trail_of(const Track& track, const ObjectState& object, Tick tick) {
  constexpr Tick kTrailTicks = 300;
  std::vector<Vec3> trail{object.frame.origin};
  auto point = std::ranges::upper_bound(track.trail, tick, {}, &TrailPoint::tick);
  while (point != track.trail.begin() && distance((--point)->position, trail.back()) < kLeapMetres) {
    if (tick - point->tick > kTrailTicks) break;
    trail.push_back(point->position);
  }
  std::ranges::reverse(trail);
  return trail;
}

std::vector<const ObjectState*> objects_in_view(const Moment& moment, ObjectId around) {
  constexpr std::size_t kMostDrawn = 200;
  constexpr double kFarthestMetres = 150;
  const ObjectState* centre = moment.find(around);
  const auto away = [&](const ObjectState* object) {
    return centre != nullptr ? distance(object->frame.origin, centre->frame.origin) : 0;
  };
  std::vector<const ObjectState*> objects;
  for (const ObjectState& object : moment.objects) {
    if (object.visible && object.frame.origin.is_finite() && !(away(&object) > kFarthestMetres))
      objects.push_back(&object);
  }
  std::ranges::stable_sort(objects, {},
                           [&](const ObjectState* object) { return object == centre ? -1 : away(object); });
  objects.resize(std::min(objects.size(), kMostDrawn));
  return objects;
}

void move_towards(Figure& figure, const Figure& next, float share) {
  if (distance(figure.frame.origin, next.frame.origin) > kLeapMetres) return;
  figure.frame.origin += (next.frame.origin - figure.frame.origin) * share;
  const glm::quat turned = glm::slerp(to_glm(figure.frame.rotation), to_glm(next.frame.rotation), share);
  figure.frame.rotation = {turned.w, turned.x, turned.y, turned.z};
  blend_parts(figure.parts, next.parts, share);
}

}  // namespace

const Actor* PosedScene::find(ObjectId id) const {
  const auto found = std::ranges::find(actors, id, [](const Actor& actor) { return actor.figure.id; });
  return found == actors.end() ? nullptr : &*found;
}

std::string activity_of(const ObjectState& object, const ClipFinder& clips) {
  if (object.source == PosedFrom::Nothing) return "cannot be posed";
  if (object.source == PosedFrom::EarlierState) return "not known at this tick";
  if (object.playing.anim == AnimId::None) return object.table == TableId::None ? "" : "no animation";
  const std::optional<ClipPlace> place = clips.find(object);
  return place ? clips.describe(place->clip)
               : fmt::format("unknown animation 0x{:08X}", raw(object.playing.anim));
}

PosedScene pose_side(Side& side, Instant instant, ObjectId around, const Poser& poser) {
  const Moment& moment = side.at(instant.tick);
  const bool between = instant.stepping == Stepping::Smooth && instant.fraction > 0;
  const Moment* next = between ? &side.at(instant.tick + 1) : nullptr;
  PosedScene scene;
  for (const ObjectState* object : objects_in_view(moment, around)) {
    Actor actor{poser.pose(*object, moment.seconds, instant.stepping), colour_of(object->id, object->kind),
                object->source, activity_of(*object, poser.clips())};
    if (const ObjectState* later = next != nullptr ? next->find(object->id) : nullptr) {
      move_towards(actor.figure, poser.pose(*later, next->seconds, instant.stepping), instant.fraction);
    }
    actor.is_guessed = object->is_guessed();
    actor.place_from_core = object->place_from_core;
    if (object->source == PosedFrom::Nothing) actor.figure.parts.clear();
    if (object->is_known()) actor.trail = trail_of(side.tracks().at(object->id), *object, instant.tick);
    scene.actors.push_back(std::move(actor));
  }
  return scene;
}

}  // namespace acreplay::viewer::inline figure
