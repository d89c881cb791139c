#include "viewer/figure/land_sketch.h"

#include <set>

namespace acreplay::viewer::inline figure {
namespace {

using Look = Sketch::Look;

constexpr Colour kGrass{0.36F, 0.5F, 0.3F}, kTooSteep{0.55F, 0.42F, 0.32F}, kWater{0.25F, 0.42F, 0.62F},
    kRoom{0.62F, 0.58F, 0.52F}, kMasonry{0.68F, 0.7F, 0.76F}, kGhostly{0.6F, 0.9F, 0.95F};
constexpr double kReachMetres = 40, kEyeMetres = 1.3;

// What rises above the eye would hide the subject, so it is glassy.
void add_tree(const land::PhysicsTree& tree, const Frame& frame, double scale, Colour colour,
              double eye_level, Sketch& sketch) {
  for (const land::CPolygon& polygon : tree.polygons) {
    std::vector<Vec3> corners;
    for (const land::CPolygon::Edge& edge : polygon.edges())
      corners.push_back(frame.point_to_world(edge.from * scale));
    const bool is_high = land::Box::around(corners).most.z > eye_level;
    sketch.layer(is_high ? Look::Glassy : Look::Solid, colour).add_polygon(corners);
    sketch.layer(Look::Solid, is_high ? colour : colour * 0.5F).add_outline(corners);
  }
}

// The lines' corners fall on the diagonal, so each piece lies in one triangle.
void add_grid(const land::Cell& cell, Sketch& sketch) {
  constexpr int kLines = 12;
  const Vec3 corner = land::Box::around(cell.square->triangles()[0]).least;
  const auto at = [&](int east, int north) {
    const Vec3 point =
        corner + Vec3{static_cast<double>(east), static_cast<double>(north), 0} * (kSquareMetres / kLines);
    const Plane& plane = *cell.square->plane_under(point);
    return landblock_corner(cell.id) + point - kUp * (plane.height_of(point) / plane.normal.z);
  };
  Sketch::Layer& lines = sketch.layer(Look::Solid, kGrass * 0.7F);
  for (int line = 1; line < kLines; ++line) {
    for (int piece = 0; piece < kLines; ++piece) {
      lines.add_line(at(line, piece), at(line, piece + 1));
      lines.add_line(at(piece, line), at(piece + 1, line));
    }
  }
}

void add_square(const land::Cell& cell, Sketch& sketch) {
  for (std::size_t i = 0; i < 2; ++i) {
    land::Square::Triangle triangle = cell.square->triangles()[i];
    for (Vec3& corner : triangle) corner += landblock_corner(cell.id);
    const bool is_walkable = cell.square->planes()[i].normal.z >= collision::kFloorZ;
    const bool is_wet = cell.square->water() != land::Square::Water::None;
    // One walks under the surface of water.
    const Colour dry = is_walkable ? kGrass : kTooSteep, colour = is_wet && is_walkable ? kWater : dry;
    sketch.layer(is_wet ? Look::Glassy : Look::Solid, colour).add_polygon(triangle);
    // In a valley the camera may be under a slope.
    sketch.layer(Look::Glassy, colour).add_polygon(std::array{triangle[2], triangle[1], triangle[0]});
    sketch.layer(Look::Solid, kGrass * 0.35F).add_outline(triangle);
  }
  add_grid(cell, sketch);
}

// Outdoors, the squares and the rooms of their buildings. Indoors only rooms, since a cellar lies under the
// terrain.
std::vector<const land::Cell*> cells_around(const land::Land& land, const CellPosition& centre) {
  constexpr int kSquaresOff = 2;
  constexpr std::size_t kMostCells = 300;
  std::vector<const land::Cell*> cells;
  const auto add = [&](CellId id) {
    const land::Cell* cell = land.cell(id);
    if (cell == nullptr || cells.size() == kMostCells || std::ranges::count(cells, cell) > 0) return;
    if (cell->square || id == centre.cell ||
        distance(landblock_corner(id) + cell->room->frame.origin, centre.in_world()) < kReachMetres)
      cells.push_back(cell);
  };
  add(centre.cell);
  const SquareIndex own = square_under(centre.cell, centre.frame.origin);
  for (int x = -kSquaresOff; x <= kSquaresOff && !is_room(centre.cell); ++x) {
    for (int y = -kSquaresOff; y <= kSquaresOff; ++y) add(SquareIndex{own.x + x, own.y + y}.id());
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const land::Cell& cell = *cells[i];
    for (const land::Building::Portal& portal : cell.building_portals) add(portal.room);
    if (!cell.room) continue;
    for (const land::Room::Portal& portal : cell.room->portals) add(portal.leads_to);
  }
  return cells;
}

// As collision::obstacle_of() has it.
std::span<const Frame> pose_of(const ObjectState& object, const land::Model& model, const land::Land& land) {
  const Playing& playing = object.playing;
  if (playing.anim == AnimId::None || !model.has_tree() || !(playing.frame < 1e9)) return model.first_pose;
  const std::span<const Frame> played =
      land.source().pose(playing.anim, static_cast<std::size_t>(std::max(playing.frame, 0.0)));
  return played.size() >= model.first_pose.size() ? played.first(model.first_pose.size()) : model.first_pose;
}

}  // namespace

void add_obstacle(const land::Obstacle& obstacle, Colour colour, double eye_level, Sketch& sketch) {
  const Vec3 corner = landblock_corner(obstacle.position.cell);
  const land::Model& model = *obstacle.model;
  if (obstacle.state.has(PhysicsFlag::Ethereal)) std::tie(colour, eye_level) = std::pair(kGhostly, -HUGE_VAL);
  if (obstacle.state.has(PhysicsFlag::HasPhysicsTree)) {
    for (std::size_t index = 0; index < obstacle.pose.size(); ++index) {
      const land::Obstacle::Part part = obstacle.part(index);
      add_tree(part.mesh->tree, {corner + part.frame.origin, part.frame.rotation}, part.scale, colour,
               eye_level, sketch);
    }
    return;
  }
  const auto in_world = [&](Vec3 own) {
    return corner + obstacle.position.frame.point_to_world(own * obstacle.scale);
  };
  Sketch::Layer& wire = sketch.layer(Look::Solid, colour);
  for (const land::Cylinder& each : model.cylinders)
    wire.add_cylinder({in_world(each.base), each.radius * obstacle.scale, each.height * obstacle.scale});
  if (!model.cylinders.empty()) return;
  for (const land::Sphere& each : model.spheres)
    wire.add_sphere({in_world(each.centre), each.radius * obstacle.scale});
}

void add_land_around(const land::Land& land, const CellPosition& centre, Sketch& sketch) {
  const double eye_level = centre.frame.origin.z + kEyeMetres;
  std::set<const land::Obstacle*> drawn;
  for (const land::Cell* cell : cells_around(land, centre)) {
    if (cell->square) add_square(*cell, sketch);
    if (cell->building) add_obstacle(*cell->building, kMasonry, eye_level, sketch);
    if (const std::optional<land::Room>& room = cell->room)
      add_tree(room->shape->tree, {landblock_corner(cell->id) + room->frame.origin, room->frame.rotation}, 1,
               kRoom, eye_level, sketch);
    for (const land::Obstacle* obstacle : land.statics_in(*cell)) {
      if (drawn.insert(obstacle).second) add_obstacle(*obstacle, kMasonry, eye_level, sketch);
    }
  }
}

Sketch sketch_moment(const land::Land& land, const Moment& moment, ObjectId around) {
  const auto position_of = [](const ObjectState& object) {
    return CellPosition{object.cell,
                        {object.frame.origin - landblock_corner(object.cell), object.frame.rotation}};
  };
  Sketch sketch;
  const ObjectState* centre = moment.find(around);
  if (centre == nullptr || centre->cell == CellId::None || !centre->frame.origin.is_finite()) return sketch;
  add_land_around(land, position_of(*centre), sketch);
  for (const ObjectState& object : moment.objects) {
    const land::Model* model =
        collision::model_of({.traits = {.kind = object.kind, .setup = object.setup}}, land);
    if (model == nullptr || !object.visible || object.cell == CellId::None ||
        !(distance(object.frame.origin, centre->frame.origin) < kReachMetres))
      continue;
    land::Obstacle obstacle(*model, position_of(object), object.scale, pose_of(object, *model, land));
    obstacle.state.set(PhysicsFlag::HasPhysicsTree, model->has_tree());
    obstacle.state.set(PhysicsFlag::Ethereal, object.ethereal);
    add_obstacle(obstacle, kObjectColour, -HUGE_VAL, sketch);
  }
  return sketch;
}

}  // namespace acreplay::viewer::inline figure
