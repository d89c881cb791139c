#pragma once

#include <glm/mat4x4.hpp>

#include <span>

#include "viewer/figure/posed_scene.h"

namespace acreplay::viewer::inline figure {

// Orbits a point. What is drawn is taken relative to that point, since floats are too coarse 48 km out.
struct Camera {
  Vec3 target;
  double ground_z = 0;
  float bearing_degrees = 60;  // Of the eye from the target, clockwise from north.
  float elevation_degrees = 14;
  float distance = 6;

  void orbit(float right_degrees, float up_degrees);
  void zoom(float factor);

  glm::vec3 relative(Vec3 point) const { return to_glm(point - target); }
  glm::vec3 eye() const;
  glm::mat4 view_projection(float aspect) const;
};

// The bearing that shows `focus` from the front and a side, without its neighbour behind it, or anything
// before it.
float best_bearing(const PosedScene& scene, ObjectId focus);

// Looks from that bearing at `focus` and the objects about it, on every side given.
Camera framed_on(std::span<const PosedScene> sides, ObjectId focus, float bearing_degrees, float aspect);

}  // namespace acreplay::viewer::inline figure
