#include "core/collision/land_ground.h"

#include <algorithm>
#include <utility>

namespace acreplay::collision {
namespace {

void write_end(Tracer trace, const TransitionEnd& end) {
  const Contacts& own = end.contacts;
  const Vec3 hit = end.hit_normal.value_or(Vec3{});
  // clang-format off
  trace.enter<Function::Transition_End>(
      end.result, end.cell, end.origin.x, end.origin.y, end.origin.z, end.heading,
      own.flags.bits, own.plane.normal.x, own.plane.normal.y, own.plane.normal.z,
      own.plane.d, own.plane_cell,
      end.hit_normal.has_value(), hit.x, hit.y, hit.z,
      own.sliding_normal.x, own.sliding_normal.y,
      end.velocity.x, end.velocity.y, end.velocity.z, end.hit_environment);
  // clang-format on
  for (const ObjectId object : end.touched) trace.enter<Function::Transition_Touched>(object);
  for (const CellId cell : end.cells) trace.enter<Function::Transition_Cell>(cell);
}

void take_state(Object& object, PhysicsState state) {
  object.land.state = state;
  object.body.gravity = state.has(PhysicsFlag::Gravity);
  object.body.ethereal = state.has(PhysicsFlag::Ethereal);
}

}  // namespace

// With no cell named, a room that holds the object wins over the square under it.
CellPosition LandGround::in_likely_cell(const Object& object, const Frame& frame) const {
  CellId cell = object.land.reported_cell;
  if (cell == CellId::None) {
    cell = square_under({}, frame.origin).id();
    const land::Model* model = model_of(object, land_);
    const Vec3 centre = model != nullptr && !model->spheres.empty()
                            ? model->spheres[0].centre * object.traits.scale
                            : kUp * 0.1;
    for (std::uint16_t number = kFirstRoom;
         const land::Cell* room = land_.cell(in_landblock_of(cell, number)); ++number) {
      if (!room->contains(frame.point_to_world(centre) - landblock_corner(cell))) continue;
      cell = room->id;
      break;
    }
  }
  return {cell, {frame.origin - landblock_corner(cell), frame.rotation}};
}

void LandGround::leave(Scene& scene, Object& object) const {
  for (const CellId cell : std::exchange(object.land.listed_in, {})) {
    std::vector<ObjectId>& listed = scene.listed[cell];
    std::erase(listed, object.id);
    if (listed.empty()) scene.listed.erase(cell);
  }
}

// `cells` are those of the transition that it has just made, if it has.
void LandGround::list(Scene& scene, Object& object, std::vector<CellId> cells) const {
  leave(scene, object);
  const std::optional<land::Obstacle> obstacle =
      object.body.has_cell() ? obstacle_of(object, land_) : std::nullopt;
  if (!obstacle) return;
  if (cells.empty() || obstacle->state.has(PhysicsFlag::HasPhysicsTree))
    cells = cells_reached_by(land_, *obstacle);
  for (const CellId cell : cells) scene.listed[cell].push_back(object.id);
  object.land.listed_in = std::move(cells);
}

void LandGround::settle(CPhysicsObj obj, TransitionEnd end) const {
  if (end.result == TransitionResult::Fails) return;
  if (end.result == TransitionResult::Lost) obj.trace().hazard(Hazard::OffTheLand);
  obj.state.body.indoors = is_room(obj.state.land.cell);
  list(obj.scene, obj.state, std::move(end.cells));
}

void LandGround::put_exactly(CPhysicsObj obj, const CellPosition& position) const {
  const CellPosition at = is_room(position.cell) ? position : adjust_to_outside(position).value_or(position);
  const bool has_cell = land_.cell(at.cell) != nullptr;
  obj.state.land.cell = at.cell;
  obj.state.body.frame = {position.in_world(), position.frame.rotation};
  obj.state.body.presence = has_cell ? Presence::InCell : Presence::Lost;
  settle(obj, {has_cell ? TransitionResult::Ok : TransitionResult::Lost});
}

void LandGround::begin_step(CPhysicsObj obj) const {
  if (!obj.state.land.is_in_use()) return FlatGround::begin_step(obj);
  if (obj.state.land.waits_to_be_solid) obj.set_ethereal(false);
}

void LandGround::transition(CPhysicsObj obj, const Frame& proposed, double seconds) const {
  if (!obj.state.land.is_in_use()) return FlatGround::transition(obj, proposed, seconds);
  const Frame wanted{proposed.origin - landblock_corner(obj.state.land.cell), proposed.rotation};
  settle(obj, BodyOnLand(obj, land_).transition(wanted, seconds));
}

bool LandGround::place(CPhysicsObj obj, const Frame& wanted) const {
  Object& object = obj.state;
  if (wanted.origin.is_zero() && object.land.reported_cell == CellId::None && !object.land.is_in_use()) {
    obj.trace().hazard(Hazard::NowhereOnTheLand);
    return FlatGround::place(obj, wanted);
  }
  if (object.traits.setup != SetupId::None && land_.model(object.traits.setup) == nullptr)
    obj.trace().hazard(Hazard::UnknownShape);
  const CellPosition position = in_likely_cell(object, wanted);
  if (object.traits.exact) {
    put_exactly(obj, position);
    return true;
  }
  TransitionEnd end = BodyOnLand(obj, land_).SetPosition(position, true);
  const bool has_room = end.result != TransitionResult::Fails;
  if (!has_room) obj.trace().hazard(Hazard::NoRoomOnTheLand);
  settle(obj, std::move(end));
  return has_room;
}

void LandGround::take_report(CPhysicsObj obj, double z) const {
  if (!obj.state.land.is_in_use()) FlatGround::take_report(obj, z);
}

// The next step starts from the recorded state. What the player stands on is not in the report, so the land
// is asked.
void LandGround::take_own_report(CPhysicsObj obj, bool has_contact) const {
  Body& body = obj.state.body;
  if (body.presence == Presence::Held || body.frame.origin.is_zero())
    return FlatGround::take_own_report(obj, has_contact);
  put_exactly(obj, in_likely_cell(obj.state, body.frame));
  const bool is_rising = !body.on_ground() && body.velocity.z > 0;
  if (!has_contact || is_rising || !body.has_cell()) return;
  const CellPosition at = position_of(obj.state);
  const TransientState standing{raw(TransientFlag::Contact) | raw(TransientFlag::OnWalkable)};
  const Contacts level{standing, Plane::through(at.frame.origin, kUp), at.cell};
  obj.state.land.contacts = BodyOnLand(obj, land_).ground_at(at).value_or(level);
  body.contact = true;
  if (!body.walkable) obj.set_on_walkable(true);
}

bool LandGround::is_overlapped(Scene& scene, Object& object) const {
  const std::optional<land::Obstacle> own = obstacle_of(object, land_);
  for (const CellId cell : object.land.listed_in) {
    for (const ObjectId id : scene.listed.at(cell)) {
      Object& other = *scene.find(id);
      const land::Model* model = model_of(other, land_);
      if (&other != &object && !model->spheres.empty() &&
          !physics_state_of(other, model).has(PhysicsFlag::Static) &&
          BodyOnLand({scene, other}, land_).overlaps(*own))
        return true;
    }
  }
  return false;
}

bool LandGround::put(Scene& scene, ObjectId id, const verb::Obstacle& obstacle) const {
  if (land_.model(obstacle.setup) == nullptr) return false;
  Object& object = scene.add(id, {.kind = obstacle.creature ? ObjectKind::Creature : ObjectKind::Object,
                                  .scale = obstacle.scale,
                                  .setup = obstacle.setup,
                                  .exact = true});
  take_state(object, obstacle.state);
  object.body.frozen = true;
  put_exactly({scene, object}, {obstacle.cell, {obstacle.origin, level_rotation(obstacle.heading)}});
  return true;
}

TransitionEnd LandGround::end_of(Scene& scene, ObjectId id, const verb::Transition& asked,
                                 Instruments instruments) const {
  Object object{.id = id, .traits = {.kind = ObjectKind::Object, .scale = asked.scale, .setup = asked.setup}};
  take_state(object, asked.state);
  const CellPosition start{asked.cell, {asked.origin, level_rotation(asked.heading)}};
  object.body.frame = {start.in_world(), start.frame.rotation};
  object.body.velocity = asked.velocity;
  object.body.contact = asked.contacts.flags.has(TransientFlag::Contact);
  object.body.walkable = asked.contacts.flags.has(TransientFlag::OnWalkable);
  object.land.cell = asked.cell;
  object.land.contacts = asked.contacts;

  BodyOnLand body({scene, object}, land_, instruments);
  const Quat wanted =
      asked.to_heading == asked.heading ? start.frame.rotation : level_rotation(asked.to_heading);
  TransitionEnd end = asked.kind == TransitionKind::Move
                          ? body.transition({position_of(object).frame.origin + asked.offset, wanted})
                          : body.SetPosition(start, asked.kind == TransitionKind::PlaceAndSlide);
  if (end.result == TransitionResult::Ok) end.heading = object.body.frame.get_heading();
  return end;
}

bool LandGround::make(Scene& scene, ObjectId id, const verb::Transition& asked) const {
  if (land_.model(asked.setup) == nullptr) return false;
  write_end({scene.journal, id}, end_of(scene, id, asked));
  return true;
}

}  // namespace acreplay::collision
