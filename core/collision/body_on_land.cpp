#include "core/collision/body_on_land.h"

#include <algorithm>
#include <utility>

namespace acreplay::collision {
namespace {

// The stall bits are left as they were.
void take_surfaces(const CollisionInfo& met, Contacts& contacts) {
  const CollisionInfo::Contact contact = met.contact.is_held ? met.contact : CollisionInfo::Contact();
  contacts.plane = contact.plane;
  contacts.plane_cell = contact.cell;
  contacts.sliding_normal = met.sliding_normal.value_or(Vec3{});
  contacts.flags.set(TransientFlag::Contact, contact.is_held);
  contacts.flags.set(TransientFlag::OnWalkable, contact.plane.normal.z >= kFloorZ);
  contacts.flags.set(TransientFlag::Water, contact.is_water);
  contacts.flags.set(TransientFlag::Sliding, met.sliding_normal.has_value());
}

void trace_transition(Tracer trace, const CellPosition& from, const Frame& to, const Mover& mover) {
  const auto& [at, facing] = from.frame;
  const Contacts& own = mover.contacts;
  // clang-format off
  trace.enter<Function::CPhysicsObj_transition>(
      from.cell, at.x, at.y, at.z,
      facing.w, facing.x, facing.y, facing.z,
      from.cell, to.origin.x, to.origin.y, to.origin.z,
      to.rotation.w, to.rotation.x, to.rotation.y, to.rotation.z,
      mover.model != nullptr ? mover.model->id : land::ModelId::None, mover.scale, mover.state.bits,
      own.flags.bits, mover.velocity.x, mover.velocity.y, mover.velocity.z,
      own.plane.normal.x, own.plane.normal.y, own.plane.normal.z, own.plane.d,
      own.plane_cell, own.sliding_normal.x, own.sliding_normal.y);
  // clang-format on
}

void trace_result(Tracer trace, const CTransition& made, const Contacts& now) {
  const auto& [at, facing] = made.end().frame;
  const CollisionInfo& met = made.met();
  const Vec3 hit = met.hit_normal.value_or(Vec3{});
  // clang-format off
  trace.enter<Function::CPhysicsObj_SetPositionInternal>(
      made.end().cell, at.x, at.y, at.z,
      facing.w, facing.x, facing.y, facing.z,
      met.contact.is_held, now.plane.normal.x, now.plane.normal.y, now.plane.normal.z,
      now.plane.d, now.plane_cell, met.contact.is_water,
      met.sliding_normal.has_value(), now.sliding_normal.x, now.sliding_normal.y,
      met.hit_normal.has_value(), hit.x, hit.y, hit.z,
      met.hit_environment, met.stalls, made.step_up_height(), made.step_down_height());
  // clang-format on
}

}  // namespace

void take_stalls(int stalls, TransientState& flags) {
  using enum TransientFlag;
  if (stalls == 1 || stalls == 2) return flags.set(stalls == 1 ? StalledOnce : StalledTwice, true);
  for (const TransientFlag flag : {StalledOnce, StalledTwice, StalledThrice}) flags.set(flag, false);
}

BodyOnLand::BodyOnLand(CPhysicsObj obj, const land::Land& land, Instruments instruments)
    : obj_(obj),
      land_(land),
      instruments_(instruments),
      model_(model_of(obj.state, land)),
      bystanders_(obj.scene, land, obj.state) {}

Mover BodyOnLand::mover() const {
  const Object& object = obj_.state;
  Mover mover{model_,
              object.traits.scale,
              physics_state_of(object, model_),
              status_of(object),
              object.body.velocity,
              object.land.contacts};
  mover.contacts.flags.set(TransientFlag::Contact, object.body.contact);
  mover.contacts.flags.set(TransientFlag::OnWalkable, object.body.walkable);
  return mover;
}

TransitionEnd BodyOnLand::transition(const Frame& wanted, double seconds) {
  Body& body = obj_.state.body;
  const CellPosition from = position_of(obj_.state);
  const Mover moving = mover();
  body.frame.rotation = wanted.rotation;
  if (model_ == nullptr || model_->spheres.empty() || (wanted.origin - from.frame.origin).is_tiny())
    return {};
  trace_transition(obj_.trace(), from, wanted, moving);
  CTransition made(land_, bystanders_, moving, obj_.trace(), instruments_);
  if (!made.find_transitional_position(from, wanted)) return {};
  if (seconds > 0) body.measured_velocity = (made.end().in_world() - body.frame.origin) * (1 / seconds);
  return SetPositionInternal(made);
}

TransitionEnd BodyOnLand::SetPosition(const CellPosition& wanted, bool may_slide) {
  obj_.trace().enter<Function::CPhysicsObj_SetPosition>();
  CTransition made(land_, bystanders_, mover(), obj_.trace(), instruments_);
  return made.find_placement_position(wanted, may_slide) ? SetPositionInternal(made) : TransitionEnd();
}

TransitionEnd BodyOnLand::SetPositionInternal(const CTransition& made) {
  Body& body = obj_.state.body;
  LandState& land = obj_.state.land;
  const CollisionInfo& met = made.met();
  take_surfaces(met, land.contacts);
  trace_result(obj_.trace(), made, land.contacts);
  land.cell = made.end().cell;
  body.frame = {made.end().in_world(), made.end().frame.rotation};
  body.presence = made.is_lost() ? Presence::Lost : Presence::InCell;
  if (made.is_lost()) return {TransitionResult::Lost};

  if (met.kills_velocity) body.velocity = {};
  const bool had_contact = std::exchange(body.contact, met.contact.is_held), was_walkable = body.walkable;
  obj_.set_on_walkable(land.contacts.flags.has(TransientFlag::OnWalkable));
  if (body.on_ground() && !land.is_sledding()) body.omega = {};
  handle_all_collisions(made, had_contact, was_walkable);
  return {TransitionResult::Ok, land.cell,     made.end().frame.origin, 0,           land.contacts,
          met.hit_normal,       body.velocity, met.hit_environment,     met.touched, made.last_cell_list()};
}

void BodyOnLand::handle_all_collisions(const CTransition& made, bool had_contact, bool was_walkable) {
  using enum PhysicsFlag;
  obj_.trace().enter<Function::CPhysicsObj_handle_all_collisions>(had_contact, was_walkable);
  Body& body = obj_.state.body;
  LandState& land = obj_.state.land;
  const CollisionInfo& met = made.met();
  const PhysicsState state = physics_state_of(obj_.state, model_);
  if (state.has(Missile) &&
      (met.hit_environment || !met.touched.empty() || (body.walkable && !was_walkable))) {
    for (const PhysicsFlag flag : {Missile, AlignsToPath, PathClipped}) land.state->set(flag, false);
  }
  const bool walks_on = was_walkable && body.walkable && !state.has(Sledding);
  const bool bounces = met.hit_normal && !walks_on;
  made.note(Rule::Bounce, bounces && !body.velocity.is_zero());
  if (met.stalls >= 2 || (bounces && state.has(Inelastic))) {
    body.velocity = {};
  } else if (bounces) {
    const double approach = std::min(dot(body.velocity, *met.hit_normal), 0.0);
    body.velocity -= *met.hit_normal * ((1 + double{obj_.state.traits.elasticity}) * approach);
  }
  take_stalls(met.stalls, land.contacts.flags);
}

std::optional<Contacts> BodyOnLand::ground_at(const CellPosition& position) {
  constexpr double kMostMetres = 0.1;
  Journal unheard;
  CTransition made(land_, bystanders_, mover(), {unheard, obj_.state.id}, {});
  if (!made.find_placement_position(position, false) || !made.met().contact.is_held ||
      distance(made.end().in_world(), position.in_world()) > kMostMetres)
    return std::nullopt;
  Contacts contacts;
  take_surfaces(made.met(), contacts);
  return contacts;
}

bool BodyOnLand::overlaps(const land::Obstacle& obstacle) {
  Journal unheard;
  return CTransition(land_, bystanders_, mover(), {unheard, obj_.state.id}, {})
      .overlaps(position_of(obj_.state), obstacle);
}

}  // namespace acreplay::collision
