// The list for spheres. That for boxes is in box_list.cpp.
#include "core/land/cell_list.h"

#include <algorithm>
#include <utility>

namespace acreplay::land {
namespace {

// No allowance is made for a room in another landblock than the spheres are measured from, as in retail.
bool is_reached(const Room& room, std::span<const Sphere> spheres) {
  constexpr double kMargin = 0.01F;
  for (const Sphere& sphere : spheres) {
    if (room.shape->holds(room.frame.point_to_local(sphere.centre), -(sphere.radius + kMargin))) return true;
  }
  return false;
}

std::vector<Sphere> listing_spheres(const Obstacle& obstacle) {
  constexpr std::size_t kMostCylinders = 10;
  const Model& model = *obstacle.model;
  const Frame& frame = obstacle.position.frame;
  if (model.cylinders.empty())
    return {{frame.point_to_world(model.sorting_sphere.centre), model.sorting_sphere.radius}};
  std::vector<Sphere> spheres;
  for (const Cylinder& cylinder :
       std::span(model.cylinders).first(std::min(model.cylinders.size(), kMostCylinders)))
    spheres.push_back({frame.point_to_world(cylinder.base), cylinder.radius});
  return spheres;
}

}  // namespace

std::vector<CellId> CellList::ids() const {
  std::vector<CellId> all(entries_.size());
  std::ranges::transform(entries_, all.begin(), &Entry::id);
  return all;
}

void CellList::clear() {
  entries_.clear();
  has_squares_ = is_inside_ = false;
}

void CellList::add(CellId id) {
  for (const Entry& entry : entries_) {
    if (entry.id == id) return;
  }
  if (id != CellId::None) entries_.push_back({id, land_->cell(id)});
}

void CellList::add_all_outside_cells(CellId start, std::span<const Sphere> spheres) {
  if (std::exchange(has_squares_, true)) return;
  const Vec3 corner = landblock_corner(start);
  for (const Sphere& sphere : spheres) {
    const SquareIndex own = square_under(start, sphere.centre);
    const CellId own_id = own.id();
    if (own_id == CellId::None) continue;
    add(own_id);
    const double x = sphere.centre.x - (own.x * kSquareMetres - corner.x),
                 y = sphere.centre.y - (own.y * kSquareMetres - corner.y);
    const bool north = y > kSquareMetres - sphere.radius, south = y < sphere.radius;
    const auto add_column = [&](int column) {
      add(SquareIndex{column, own.y}.id());
      if (north) add(SquareIndex{column, own.y + 1}.id());
      if (south) add(SquareIndex{column, own.y - 1}.id());
    };
    if (x > kSquareMetres - sphere.radius) add_column(own.x + 1);
    if (x < sphere.radius) add_column(own.x - 1);
    if (north || south) add_column(own.x);
  }
}

void CellList::check_building_transit(const Cell& square, std::span<const Sphere> spheres) {
  for (const Building::Portal& portal : square.building_portals) {
    const Cell* behind = portal.far_index >= 0 ? land_->cell(portal.room) : nullptr;
    if (behind == nullptr || !is_reached(*behind->room, spheres)) continue;
    add(portal.room);
    is_inside_ = true;
  }
}

void CellList::find_transit_cells(const Cell& from, std::span<const Sphere> spheres) {
  bool reaches_outside = false;
  for (const Room::Portal& portal : from.room->portals) {
    const auto any_sphere = [&](auto is_close) {
      return std::ranges::any_of(spheres, [&](const Sphere& sphere) {
        return is_close(portal.plane.height_of(from.room->frame.point_to_local(sphere.centre)),
                        sphere.radius + kEpsilon);
      });
    };
    if (portal.leads_to == CellId::None) {
      // The portal's plane counts, however far from the opening.
      reaches_outside =
          reaches_outside || any_sphere([](double height, double reach) { return std::abs(height) < reach; });
    } else if (const Cell* beyond = land_->cell(portal.leads_to)) {
      if (is_reached(*beyond->room, spheres)) add(portal.leads_to);
    } else if (any_sphere(std::less())) {
      add(portal.leads_to);
    }
  }
  if (reaches_outside) add_all_outside_cells(from.id, spheres);
}

const Cell* CellList::find_cell_list(CellId start, std::span<const Sphere> spheres) {
  clear();
  const Cell* first = land_->cell(start);
  is_inside_ = is_room(start);
  if (!is_inside_ && first != nullptr && first->building_portals.empty() &&
      first->square->surrounds(spheres)) {
    entries_.push_back({start, first});
    return first;
  }
  is_inside_ ? add(start) : add_all_outside_cells(start, spheres);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t index = 0; first != nullptr && index < entries_.size(); ++index) {
    const Cell* each = entries_[index].cell;
    if (each != nullptr)
      each->room ? find_transit_cells(*each, spheres) : check_building_transit(*each, spheres);
  }
  return home_of(start, spheres.front().centre);
}

const Cell* CellList::home_of(CellId measured_from, Vec3 point) const {
  const Cell* home = nullptr;
  for (const Entry& entry : entries_) {
    if (entry.cell == nullptr || !entry.cell->contains(remeasured(point, measured_from, entry.id))) continue;
    home = entry.cell;
    if (home->room) break;
  }
  return home;
}

std::vector<CellId> cells_reached_by(const Land& land, const Obstacle& obstacle) {
  CellList list(land);
  const bool is_static = obstacle.state.has(PhysicsFlag::Static);
  if (obstacle.state.has(PhysicsFlag::HasPhysicsTree) || (is_static && obstacle.model->cylinders.empty())) {
    list.find_bbox_cell_list(obstacle);
    return list.ids();
  }
  list.find_cell_list(obstacle.position.cell, listing_spheres(obstacle));
  std::vector<CellId> ids = list.ids();
  if (const Cell* own = land.cell(obstacle.position.cell); is_static && own != nullptr && own->room)
    std::erase_if(
        ids, [&](CellId id) { return id != own->id && std::ranges::count(own->room->visible, id) == 0; });
  return ids;
}

}  // namespace acreplay::land
