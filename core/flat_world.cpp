#include "core/flat_world.h"

#include <algorithm>
#include <utility>

namespace acreplay {
namespace {

void set_contact(CPhysicsObj obj, bool touches) {
  Body& body = obj.state.body;
  body.contact = touches;
  obj.set_on_walkable(touches);
  if (!touches) return;
  body.omega = {};
  body.velocity.z = std::max(body.velocity.z, 0.0);  // Retail bounces a little; this world does not.
}

}  // namespace

// A flight that is to end at another height finds its new ground once it has peaked.
void FlatGround::begin_step(CPhysicsObj obj) const {
  Body& body = obj.state.body;
  if (body.land_z && body.velocity.z <= 0) body.ground_z = *std::exchange(body.land_z, std::nullopt);
}

void FlatGround::transition(CPhysicsObj obj, const Frame& proposed, double seconds) const {
  Body& body = obj.state.body;
  Vec3 origin = proposed.origin;
  const bool touches = origin.z <= body.ground_z || (body.contact && body.velocity.z <= kEpsilon);
  if (touches) origin.z = body.ground_z;
  body.measured_velocity = (origin - body.frame.origin) * (1 / seconds);
  body.frame = {origin, proposed.rotation};
  set_contact(obj, touches);
}

bool FlatGround::place(CPhysicsObj obj, const Frame& wanted) const {
  Body& body = obj.state.body;
  body.ground_z = wanted.origin.z;
  body.land_z.reset();
  body.frame = wanted;
  body.presence = Presence::InCell;
  set_contact(obj, true);
  return true;
}

// Slopes and stairs become small steps: an object on the ground moves with it, and so does its glide.
void FlatGround::take_report(CPhysicsObj obj, double z) const {
  Object& object = obj.state;
  object.body.ground_z = z;
  object.body.land_z.reset();
  if (object.body.contact) object.body.frame.origin.z = z;
  for (Frame& node : object.glide.nodes) node.origin.z = z;
}

void FlatGround::take_own_report(CPhysicsObj obj, bool has_contact) const {
  if (!has_contact) return;
  const Body& body = obj.state.body;
  take_report(obj, body.frame.origin.z);
  const bool falling = !body.on_ground() && body.velocity.z <= 0;
  if (falling && body.has_cell()) set_contact(obj, true);
}

}  // namespace acreplay
