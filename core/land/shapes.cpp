#include "core/land/shapes.h"

#include <algorithm>

namespace acreplay::land {

Box Box::around(std::span<const Vec3> points) {
  Box box = points.empty() ? Box() : Box{points.front(), points.front()};
  for (const Vec3 point : points) {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      box.least.*axis = std::min(box.least.*axis, point.*axis);
      box.most.*axis = std::max(box.most.*axis, point.*axis);
    }
  }
  return box;
}

std::array<Vec3, 8> Box::corners() const {
  std::array<Vec3, 8> all;
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = {(i & 1) != 0 ? most.x : least.x, (i & 2) != 0 ? most.y : least.y,
              (i & 4) != 0 ? most.z : least.z};
  return all;
}

double CPolygon::Edge::squared_distance_to(Vec3 point) const {
  const double share = std::clamp(dot(point - from, along) / along.length_squared(), 0.0, 1.0);
  return (point - from - along * share).length_squared();
}

CPolygon::CPolygon(std::span<const Vec3> corners) {
  Vec3 area, sum;
  for (std::size_t k = 1; k + 1 < corners.size(); ++k)
    area += cross(corners[k] - corners[0], corners[k + 1] - corners[0]);
  if (!(area.length() > 0)) return;
  for (const Vec3 corner : corners) sum += corner;
  plane_ = Plane::through(sum * (1 / static_cast<double>(corners.size())), area * (1 / area.length()));
  for (Vec3 from = corners.back(); const Vec3 to : corners) {
    const Vec3 inward = cross(plane_.normal, to - from);
    if (inward.length() > 0) edges_.push_back({from, to - from, inward * (1 / inward.length())});
    from = to;
  }
}

bool CPolygon::is_touched_by(const Sphere& sphere) const {
  const double reach = sphere.radius - kEpsilon;
  if (std::abs(plane_.height_of(sphere.centre)) > reach) return false;
  bool is_inside = !edges_.empty();
  for (const Edge& edge : edges_) {
    const double depth = edge.depth_of(sphere.centre);
    if (depth >= 0) continue;
    if (depth < -reach) return false;
    if (edge.squared_distance_to(sphere.centre) <= reach * reach) return true;
    is_inside = false;
  }
  return is_inside;
}

std::optional<Vec3> CPolygon::projected(Vec3 point, Vec3 up) const {
  const double steepness = dot(plane_.normal, up);
  if (std::abs(steepness) < kEpsilon) return std::nullopt;
  return point - up * (plane_.height_of(point) / steepness);
}

CPolygon::Overlap CPolygon::overlap_with(const Sphere& sphere, Vec3 up) const {
  const std::optional<Vec3> point = projected(sphere.centre, up);
  if (!point) return Overlap::None;
  Overlap found = Overlap::Elsewhere;
  for (const Edge& edge : edges_) {
    if (edge.depth_of(*point) >= 0) continue;
    if (found == Overlap::Elsewhere) found = Overlap::None;
    if (edge.squared_distance_to(*point) > sphere.radius * sphere.radius) continue;
    const double progress = dot(*point - edge.from, edge.along);
    if (progress >= 0 && progress <= edge.along.length_squared()) return Overlap::Elsewhere;
    found = Overlap::AtACorner;
  }
  return found;
}

const CPolygon::Edge* CPolygon::find_crossed_edge(Vec3 point, Vec3 up) const {
  const std::optional<Vec3> on_plane = projected(point, up);
  if (!on_plane) return nullptr;
  const auto crossed =
      std::ranges::find_if(edges_, [&](const Edge& edge) { return edge.depth_of(*on_plane) < 0; });
  return crossed == edges_.end() ? nullptr : &*crossed;
}

bool Model::has_tree() const {
  return std::ranges::any_of(parts, [](const Part& part) { return !part.mesh->tree.empty(); });
}

Model human_model(ModelId id) {
  return {.id = id,
          .spheres = {{{0, 0, 0.475F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}},
          .sorting_sphere = {{0, 0, 0.9}, 1},
          .step_up = 0.6F,
          .step_down = 1.5F};
}

bool RoomShape::holds(Vec3 point, double least) const {
  for (const Plane& bound : bounds) {
    if (bound.height_of(point) < least) return false;
  }
  return true;
}

}  // namespace acreplay::land
