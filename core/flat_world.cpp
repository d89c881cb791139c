#include "core/flat_world.h"

#include <utility>

namespace acreplay {

// A flight that is to end at another height finds its new ground once it has peaked.
void FlatGround::begin_step(Object& object) const {
  Body& body = object.body;
  if (body.land_z && body.velocity.z <= 0) body.ground_z = *std::exchange(body.land_z, std::nullopt);
}

Footing FlatGround::transition(const Object& object, Vec3 proposed) const {
  const Body& body = object.body;
  const bool touches = proposed.z <= body.ground_z || (body.contact && body.velocity.z <= kEpsilon);
  if (touches) proposed.z = body.ground_z;
  return {proposed, touches};
}

Footing FlatGround::place(Object& object, Vec3 wanted) const {
  object.body.ground_z = wanted.z;
  object.body.land_z.reset();
  return {wanted, true};
}

// Slopes and stairs become small steps: an object on the ground moves with it, and so does its glide.
void FlatGround::take_report(Object& object, double z) const {
  object.body.ground_z = z;
  object.body.land_z.reset();
  if (object.body.contact) object.body.frame.origin.z = z;
  for (Frame& node : object.glide.nodes) node.origin.z = z;
}

}  // namespace acreplay
