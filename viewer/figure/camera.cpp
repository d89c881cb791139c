#include "viewer/figure/camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace acreplay::viewer::inline figure {
namespace {

constexpr float kFieldOfViewDegrees = 30;
constexpr float kThreeQuarterView = 52;

const Actor* focus_or_first(const PosedScene& scene, ObjectId focus) {
  const Actor* actor = scene.find(focus);
  return actor != nullptr || scene.actors.empty() ? actor : &scene.actors.front();
}

// A small cast is shown whole. In a crowd, only those near enough to be part of the scene.
double reach_of(const PosedScene& scene) { return scene.actors.size() <= 6 ? 25 : 4; }

// Room for a standing figure is always left, so that the scale holds still when one sits down.
void add_outline(const Figure& figure, std::vector<Vec3>& points) {
  for (const float x : {-0.55F, 0.55F}) {
    for (const float y : {-0.55F, 0.55F}) {
      for (const float z : {0.0F, 2.1F}) points.push_back(figure.in_world({x, y, z}));
    }
  }
  points.push_back({figure.frame.origin.x, figure.frame.origin.y, figure.ground_z});
  for (const Part& part : figure.parts) {
    for (const glm::vec3 corner : outline_of(part)) points.push_back(figure.in_world(corner));
  }
}

std::vector<Vec3> points_to_show(std::span<const PosedScene> sides, const Actor& centre) {
  std::vector<Vec3> points;
  for (const PosedScene& side : sides) {
    for (const Actor& actor : side.actors) {
      if (distance(actor.figure.frame.origin, centre.figure.frame.origin) <= reach_of(side)) {
        add_outline(actor.figure, points);
      }
    }
  }
  std::erase_if(points, [](Vec3 point) { return !point.is_finite(); });
  return points;
}

Vec3 middle_of(const std::vector<Vec3>& points) {
  const auto middle = [&](double Vec3::* axis) {
    const auto [least, most] = std::ranges::minmax(points, {}, axis);
    return (least.*axis + most.*axis) / 2;
  };
  return {middle(&Vec3::x), middle(&Vec3::y), middle(&Vec3::z)};
}

float bearing_beside_neighbour(const PosedScene& scene, const Frame& frame) {
  const float wanted = frame.get_heading() + kThreeQuarterView;
  for (const Actor& other : scene.actors) {
    const double apart = distance(other.figure.frame.origin, frame.origin);
    if (apart < 0.3 || apart > reach_of(scene)) continue;
    // At least 65 degrees off the line between the two, either way.
    const float off =
        std::remainder(wanted - heading_between(frame.origin, other.figure.frame.origin), 180.0F);
    return wanted - off + std::copysign(std::max(std::abs(off), 65.0F), off);
  }
  return wanted;
}

// Whether something, such as a door, stands between that place and an eye at that bearing.
bool is_hidden_from(float bearing_degrees, const PosedScene& scene, Vec3 place) {
  const Frame towards_eye{place, level_rotation(bearing_degrees)};
  return std::ranges::any_of(scene.actors, [&](const Actor& other) {
    const Vec3 seen = towards_eye.to_local(other.figure.frame.origin - place);
    return seen.y > 0.05 && seen.y < 6 && std::abs(seen.x) < 0.7 && std::abs(seen.z) < 2;
  });
}

}  // namespace

void Camera::orbit(float right_degrees, float up_degrees) {
  bearing_degrees = std::fmod(bearing_degrees + right_degrees + 360, 360.0F);
  elevation_degrees = std::clamp(elevation_degrees + up_degrees, 0.0F, 89.0F);
}

void Camera::zoom(float factor) { distance = std::clamp(distance * factor, 0.5F, 400.0F); }

glm::vec3 Camera::eye() const {
  const float bearing = glm::radians(bearing_degrees), elevation = glm::radians(elevation_degrees);
  return distance * glm::vec3{std::sin(bearing) * std::cos(elevation),
                              std::cos(bearing) * std::cos(elevation), std::sin(elevation)};
}

glm::mat4 Camera::view_projection(float aspect) const {
  return glm::perspective(glm::radians(kFieldOfViewDegrees), aspect, distance / 10, distance * 2 + 300) *
         glm::lookAt(eye(), glm::vec3{0}, glm::vec3{0, 0, 1});
}

float best_bearing(const PosedScene& scene, ObjectId focus) {
  const Actor* centre = focus_or_first(scene, focus);
  if (centre == nullptr)
    return scene.sketch.subject.empty() ? kThreeQuarterView : scene.sketch.bearing_degrees;
  const float wanted = bearing_beside_neighbour(scene, centre->figure.frame);
  for (const float turn : {0.0F, -45.0F, 45.0F, -90.0F, 90.0F, -135.0F, 135.0F, 180.0F}) {
    if (!is_hidden_from(wanted + turn, scene, centre->figure.frame.origin)) return wanted + turn;
  }
  return wanted;
}

Camera framed_on(std::span<const PosedScene> sides, ObjectId focus, float bearing_degrees, float aspect) {
  Camera camera{.bearing_degrees = bearing_degrees};
  const Actor* centre = focus_or_first(sides.back(), focus);
  const std::vector<Vec3> points =
      centre != nullptr ? points_to_show(sides, *centre) : sides.back().sketch.subject;
  if (points.empty()) return camera;
  camera.target = middle_of(points) + Vec3{0, 0, 0.12};  // Labels go above.
  if (centre != nullptr) camera.ground_z = centre->figure.ground_z;
  const bool is_on_land = !sides.back().sketch.layers.empty();
  if (is_on_land) camera.elevation_degrees = 28;
  const glm::mat3 axes(glm::lookAt(camera.eye(), glm::vec3{0}, glm::vec3{0, 0, 1}));
  const float slope = std::tan(glm::radians(kFieldOfViewDegrees) / 2);
  camera.distance = 0;
  for (const Vec3 point : points) {
    const glm::vec3 seen = axes * camera.relative(point);
    camera.distance =
        std::max(camera.distance,
                 seen.z + std::max(std::abs(seen.x) / aspect / 0.92F, std::abs(seen.y) / 0.86F) / slope);
  }
  // On the land, what is around a figure matters as much as the figure.
  if (is_on_land && centre != nullptr) camera.distance = std::max(camera.distance, 16.0F);
  camera.zoom(1);
  return camera;
}

}  // namespace acreplay::viewer::inline figure
