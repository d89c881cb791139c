// Testing the trial against its cells: their terrain or walls, their buildings, and their objects.
#include <algorithm>

#include "core/collision/transition.h"

namespace acreplay::collision {
namespace {

bool pass_each_other(PlayerStatus one, PlayerStatus other) {
  using enum PlayerStatus;
  if (one == NoPlayer || other == NoPlayer || one == Impenetrable || other == Impenetrable) return false;
  return one != other || one == Peaceful;
}

Surface terrain_surface(const land::Cell& cell, const Plane& plane) {
  Surface surface{Surface::Owner::Terrain, {cell.id}};
  surface.number = static_cast<std::size_t>(&plane - cell.square->planes().data());
  for (const Vec3 corner : cell.square->triangles()[surface.number])
    surface.outline.push_back(landblock_corner(cell.id) + corner);
  return surface;
}

}  // namespace

Answer CTransition::insert_into_cell(int tries) {
  const land::Cell* own = trial_.cell;
  Answer answer = Answer::Collided;
  for (int tried = 0; own != nullptr && tried < tries; ++tried) {
    answer = find_collisions(*own);
    if (answer == Answer::Ok || answer == Answer::Collided) break;
    if (answer == Answer::Slid) met_.contact.make_void();
  }
  return answer;
}

void CTransition::build_cell_array() {
  trace_.enter<Function::CObjCell_find_cell_list>(trial_.position.cell, sphere_count_);
  const CellId start = trial_.position.cell;
  if (listed_.start == start && listed_.spheres[0].centre == trial_.centres[0] &&
      listed_.spheres[1].centre == trial_.centres[1])
    return;
  listed_.start = start;
  listed_.spheres = {{{trial_.centres[0], spheres_[0].radius}, {trial_.centres[1], spheres_[1].radius}}};
  const std::size_t before = cells_.size();
  listed_.home = cells_.find_cell_list(start, std::span(listed_.spheres).first(sphere_count_));
  note(Rule::CellList, cells_.size() < before);
}

Answer CTransition::check_other_cells() {
  build_cell_array();
  const land::Cell* home = listed_.home;
  // A climb makes the list anew under this loop, as in retail.
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const land::Cell* other = cells_[index].cell;
    const Answer answer = other == nullptr || other == trial_.cell ? Answer::Ok : find_collisions(*other);
    if (answer == Answer::Slid) met_.contact.make_void();
    if (answer != Answer::Ok) return answer;
  }
  if (home != nullptr) {
    note(Rule::HomeCell, home != trial_.cell);
    if (home->square && home != trial_.cell) shift(block_offset(home->id, trial_.position.cell));
    trial_.position.cell = home->id;
    trial_.cell = home;
    return Answer::Ok;
  }
  if (is_lowering_) return Answer::Collided;
  const std::optional<CellPosition> beyond =
      is_room(trial_.position.cell) ? trial_.position : adjust_to_outside(trial_.position);
  if (!beyond) return Answer::Collided;
  note(Rule::LostObject);
  set_trial(*beyond, nullptr);
  return Answer::Ok;
}

// A house that is not known admits nobody.
bool CTransition::is_barred_from(const land::Cell& cell) {
  const Object* house = bystanders_.find(cell.restriction);
  if (house != nullptr && house->traits.admits) return false;
  if (house == nullptr || !cell.square) return true;
  const land::Box box = land::Box::around(cell.square->triangles()[0]);
  const Vec3 from = committed_.position.frame.origin + block_offset(cell.id, committed_.position.cell);
  const auto side = [&](double Vec3::* axis) {
    return from.*axis - std::clamp(from.*axis, box.least.*axis, box.most.*axis);
  };
  const auto sign = [](double outside) { return outside == 0 ? 0 : std::copysign(1.0, outside); };
  set_collision_normal({sign(side(&Vec3::x)), sign(side(&Vec3::y)), 0});
  return true;
}

Answer CTransition::find_collisions(const land::Cell& cell) {
  if (cell.restriction != ObjectId::None && mover_.status != PlayerStatus::NoPlayer && is_barred_from(cell))
    return Answer::Collided;
  Answer answer = cell.square ? find_env_collisions(cell) : Answer::Ok;
  if (answer != Answer::Ok) return answer;
  if (cell.room)
    answer =
        find_tree_collisions({&cell.room->shape->tree, {cell.id, cell.room->frame}, 1, Surface::Owner::Room});
  if (cell.building && may_reach(*cell.building))
    answer = find_part_collisions(*cell.building, Surface::Owner::Building, false);
  if (answer == Answer::Ok) return fit_ == Fit::First ? answer : find_obj_collisions(cell);
  met_.hit_environment |= !is_touching_;
  return answer;
}

// Terrain meets only one point, the foot. So a sphere cuts into a slope.
Answer CTransition::find_env_collisions(const land::Cell& cell) {
  Vec3 foot = remeasured(trial_.centres[0], trial_.position.cell, cell.id);
  foot.z -= radius();
  const Plane* plane = cell.square->plane_under(foot);
  if (plane == nullptr) return Answer::Ok;
  if (!cell.square->is_sea() || mover_.state.has(PhysicsFlag::Missile))
    return validate_walkable(cell, *plane, foot);
  if (story_ != nullptr) story_->met = terrain_surface(cell, *plane);
  note(Rule::Sea);
  return Answer::Collided;
}

Answer CTransition::validate_walkable(const land::Cell& cell, const Plane& plane, Vec3 foot) {
  const bool is_water = cell.square->water() != land::Square::Water::None;
  const double depth = is_water ? cell.square->water_depth(foot) : 0;
  trace_.enter<Function::OBJECTINFO_validate_walkable>(plane.normal.x, plane.normal.y, plane.normal.z,
                                                       is_water, depth, cell.id);
  const double height = plane.height_of(foot) + depth;
  if (height > kEpsilon) return Answer::Ok;
  const bool is_under = height < -kEpsilon;
  if (is_under && is_probing_) return Answer::Collided;

  const bool is_accepted = is_lowering_ || !is_standing_ || plane.normal.z >= kFloorZ;
  if (story_ != nullptr && (is_under || story_->met.owner == Surface::Owner::None))
    story_->met = terrain_surface(cell, plane);
  note(Rule::WaterDepth, is_water);
  note(Rule::SteepTerrain, is_under && !is_accepted);
  if (is_accepted) set_contact_plane(plane, cell.id, is_water);
  if (is_accepted && is_under) {
    note(Rule::FootOnTerrain);
    const double lift = -height / plane.normal.z;
    // Retail divides by what is left and multiplies again, which would fail where that is just 0.
    const double left = is_lowering_ ? left_ - lift / drop_ : left_;
    if (is_lowering_ && !(left < left_ && left >= kLeastLeft)) return Answer::Collided;
    left_ = left;
    shift(kUp * lift);
  }
  if (!is_touching_ && !is_lowering_) {
    set_collision_normal(plane.normal);
    met_.hit_environment = true;
  }
  return is_accepted && is_under ? Answer::Adjusted : Answer::Ok;
}

Answer CTransition::find_obj_collisions(const land::Cell& cell) {
  const auto test = [this](const land::Obstacle& obstacle) {
    trace_.enter<Function::CPhysicsObj_FindObjCollisions>(obstacle.id);
    return may_reach(obstacle) ? FindObjCollisions(obstacle) : Answer::Ok;
  };
  for (const land::Obstacle* obstacle : land_.statics_in(cell)) {
    if (const Answer answer = test(*obstacle); answer != Answer::Ok) return answer;
  }
  for (const land::Obstacle& obstacle : bystanders_.in(cell.id)) {
    if (const Answer answer = test(obstacle); answer != Answer::Ok) return answer;
  }
  return Answer::Ok;
}

bool CTransition::passes_through(const land::Obstacle& obstacle) const {
  using enum PhysicsFlag;
  return obstacle.state.has(Missile) || pass_each_other(mover_.status, obstacle.status) ||
         (obstacle.state.has(Ethereal) &&
          (obstacle.state.has(IgnoresCollisions) || mover_.state.has(Missile)));
}

// It spares the tests of what is far off, and changes no result.
bool CTransition::may_reach(const land::Obstacle& obstacle) const {
  const double reach = obstacle.reach + own_reach_;
  const Vec3 apart = trial_.position.frame.origin - obstacle.position.frame.origin;
  return !share_landblock(obstacle.position.cell, trial_.position.cell) ||
         apart.x * apart.x + apart.y * apart.y <= reach * reach;
}

// A building is tested by its first part alone.
Answer CTransition::find_part_collisions(const land::Obstacle& obstacle, Surface::Owner owner,
                                         bool is_ethereal) {
  const std::size_t parts =
      std::min(obstacle.pose.size(), owner == Surface::Owner::Building ? 1 : obstacle.pose.size());
  for (std::size_t index = 0; index < parts; ++index) {
    if (obstacle.model->parts[index].mesh->tree.empty()) continue;
    const land::Obstacle::Part part = obstacle.part(index);
    const Answer answer = find_tree_collisions({&part.mesh->tree,
                                                {obstacle.position.cell, part.frame},
                                                part.scale,
                                                owner,
                                                &obstacle,
                                                index,
                                                is_ethereal});
    if (answer != Answer::Ok) return answer;
  }
  return Answer::Ok;
}

void CTransition::note_obstacle(const land::Obstacle& obstacle) {
  if (first_obstacle_ == nullptr) first_obstacle_ = &obstacle;
  note(Rule::ObjectsInOrder, first_obstacle_ != &obstacle);
  if (!obstacle.state.has(PhysicsFlag::Static)) return;
  note(Rule::ListedAcrossLandblocks, !share_landblock(obstacle.position.cell, trial_.position.cell));
  note(Rule::ListedInOwnRoom, is_room(obstacle.position.cell) &&
                                  !obstacle.state.has(PhysicsFlag::HasPhysicsTree) &&
                                  !obstacle.model->cylinders.empty());
}

Answer CTransition::FindObjCollisions(const land::Obstacle& obstacle) {
  using enum PhysicsFlag;
  const bool is_static = obstacle.state.has(Static);
  const bool is_ethereal = obstacle.state.has(Ethereal) || (mover_.state.has(Ethereal) && !is_static);
  if (passes_through(obstacle) || (is_ethereal && is_lowering_)) return Answer::Ok;
  const Answer answer = obstacle.state.has(HasPhysicsTree)
                            ? find_part_collisions(obstacle, owner_of(obstacle), is_ethereal)
                            : find_shape_collisions(obstacle, is_ethereal);
  if (answer == Answer::Ok) return answer;
  if (story_ != nullptr) note_obstacle(obstacle);
  if (is_lowering_) return answer;
  if (is_static) {
    met_.hit_environment |= !is_touching_;
    return answer;
  }
  if (std::ranges::count(met_.touched, obstacle.id) == 0) met_.touched.push_back(obstacle.id);
  if (!is_ethereal) return answer;
  note(Rule::EtherealObstacles);
  met_.hit_normal.reset();
  return Answer::Ok;
}

bool CTransition::overlaps(const CellPosition& position, const land::Obstacle& obstacle) {
  committed_ = trial_ = placed_at(position, land_.cell(position.cell));
  fit_ = Fit::On;
  return (obstacle.state.has(PhysicsFlag::HasPhysicsTree)
              ? find_part_collisions(obstacle, owner_of(obstacle), true)
              : find_shape_collisions(obstacle, true)) != Answer::Ok;
}

}  // namespace acreplay::collision
