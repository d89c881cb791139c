// The cell list for the boxes around an object's parts. Like retail's, it leaves out every scale.
#include <algorithm>
#include <utility>

#include "core/land/cell_list.h"

namespace acreplay::land {
namespace {

// A part's bounds in another frame.
struct PartBounds {
  Sphere sphere;
  std::array<Vec3, 8> corners;  // Of the upright box around its own.

  PartBounds(const Obstacle::Part& part, const Frame& other) {
    const auto bring = [&](Vec3 point) { return other.point_to_local(part.frame.point_to_world(point)); };
    sphere = {bring(part.mesh->bounds.centre), part.mesh->bounds.radius};
    std::ranges::transform(part.mesh->box.corners(), corners.begin(), bring);
    corners = Box::around(corners).corners();
  }

  bool box_is_above(const Plane& plane) const {
    return std::ranges::all_of(corners, [&](Vec3 corner) { return plane.height_of(corner) > kEpsilon; });
  }
  bool is_above(const Plane& plane) const {
    return plane.height_of(sphere.centre) > sphere.radius + kEpsilon || box_is_above(plane);
  }
};

PartBounds bounds_in(const Cell& room, const Obstacle& obstacle, std::size_t part) {
  const Frame& frame = room.room->frame;
  return {obstacle.part(part),
          {frame.origin + block_offset(obstacle.position.cell, room.id), frame.rotation}};
}

bool meets(const Cell& room, const PartBounds& bounds) {
  return std::ranges::none_of(room.room->shape->bounds,
                              [&](const Plane& wall) { return bounds.box_is_above(wall.reversed()); });
}

}  // namespace

void CellList::add_squares_under(const Obstacle& obstacle) {
  if (std::exchange(has_squares_, true) || obstacle.pose.empty()) return;
  std::vector<Vec3> points{obstacle.part(0).frame.origin};
  for (std::size_t part = 0; part < obstacle.pose.size(); ++part)
    std::ranges::copy(PartBounds(obstacle.part(part), {}).corners, std::back_inserter(points));
  const auto square_at = [&](Vec3 point) {
    const auto within_neighbours = [](double metres) {
      return std::clamp(metres, -kLandblockMetres, 2 * kLandblockMetres - 1);
    };
    return square_under(obstacle.position.cell, {within_neighbours(point.x), within_neighbours(point.y), 0});
  };
  const Box box = Box::around(points);
  const SquareIndex least = square_at(box.least), most = square_at(box.most);
  for (int x = least.x; x <= most.x; ++x) {
    for (int y = least.y; y <= most.y; ++y) add(SquareIndex{x, y}.id());
  }
}

void CellList::add_rooms_of_building(const Cell& square, const Obstacle& obstacle) {
  for (const Building::Portal& portal : square.building_portals) {
    const Cell* behind = land_->cell(portal.room);
    if (behind == nullptr || portal.far_index < 0 || portal.far_index >= std::ssize(behind->room->portals))
      continue;
    const Plane outwards = behind->room->portals[static_cast<std::size_t>(portal.far_index)].plane.reversed();
    for (std::size_t part = 0; part < obstacle.pose.size(); ++part) {
      const PartBounds bounds = bounds_in(*behind, obstacle, part);
      if (bounds.is_above(outwards) || !meets(*behind, bounds)) continue;
      add(portal.room);
      add_neighbours(*behind, obstacle);
      break;
    }
  }
}

void CellList::add_neighbours(const Cell& from, const Obstacle& obstacle) {
  bool reaches_outside = false;
  for (const Room::Portal& portal : from.room->portals) {
    for (std::size_t part = 0; part < obstacle.pose.size(); ++part) {
      if (bounds_in(from, obstacle, part).is_above(portal.plane)) continue;
      reaches_outside |= portal.leads_to == CellId::None;
      const Cell* beyond = land_->cell(portal.leads_to);
      if (beyond == nullptr || meets(*beyond, bounds_in(*beyond, obstacle, part))) add(portal.leads_to);
    }
  }
  if (reaches_outside) add_squares_under(obstacle);
}

void CellList::find_bbox_cell_list(const Obstacle& obstacle) {
  clear();
  add(obstacle.position.cell);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const Cell* each = entries_[index].cell;
    if (each == nullptr) continue;
    if (each->square) add_squares_under(obstacle);
    each->room ? add_neighbours(*each, obstacle) : add_rooms_of_building(*each, obstacle);
  }
}

}  // namespace acreplay::land
