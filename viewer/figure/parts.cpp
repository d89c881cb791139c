#include "viewer/figure/parts.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <functional>

namespace acreplay::viewer::inline figure {
namespace {

void add_flat_fan(const std::vector<glm::vec3>& corners, std::vector<Corner>& triangles) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const glm::vec3 normal = glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    if (!(glm::length(normal) > 0)) continue;
    for (const std::size_t corner : {std::size_t{0}, i - 1, i}) {
      triangles.push_back({corners[corner], glm::normalize(normal)});
    }
  }
}

std::vector<Corner> box_triangles() {
  std::vector<Corner> triangles;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float half : {0.5F, -0.5F}) {
      glm::vec3 out{0}, u{0}, v{0};
      out[axis] = half;
      u[(axis + 1) % 3] = half;
      v[(axis + 2) % 3] = 0.5F;
      add_flat_fan({out - u - v, out + u - v, out + u + v, out - u + v}, triangles);
    }
  }
  return triangles;
}

// A point of an outline that is turned about Z.
struct Ring {
  float radius, z;
  glm::vec2 normal;  // Outwards and upwards.
};

std::vector<Corner> lathe(const std::vector<Ring>& rings) {
  constexpr int kSides = 8;
  const auto corner = [](const Ring& ring, int side) {
    const float angle = glm::two_pi<float>() * static_cast<float>(side % kSides) / kSides;
    const glm::vec2 out{std::cos(angle), std::sin(angle)};
    return Corner{{out * ring.radius, ring.z}, {out * ring.normal.x, ring.normal.y}};
  };
  std::vector<Corner> triangles;
  for (std::size_t i = 1; i < rings.size(); ++i) {
    const Ring &low = rings[i - 1], &high = rings[i];
    if (low.radius == high.radius && low.z == high.z) continue;  // A sharp edge.
    for (int side = 0; side < kSides; ++side) {
      if (low.radius > 0) {
        triangles.insert(triangles.end(), {corner(low, side), corner(low, side + 1), corner(high, side)});
      }
      if (high.radius > 0) {
        triangles.insert(triangles.end(),
                         {corner(low, side + 1), corner(high, side + 1), corner(high, side)});
      }
    }
  }
  return triangles;
}

std::vector<Corner> solid_triangles(Solid solid) {
  const Ring centre{0, -0.5F, {0, -1}}, rim{0.5F, -0.5F, {0, -1}};
  switch (solid) {
    case Solid::Box: return box_triangles();
    case Solid::Ball:
      return lathe({centre,
                    {0.35F, -0.35F, {0.7F, -0.7F}},
                    {0.5F, 0, {1, 0}},
                    {0.35F, 0.35F, {0.7F, 0.7F}},
                    {0, 0.5F, {0, 1}}});
    case Solid::Rod:
      return lathe({centre,
                    rim,
                    {0.5F, -0.5F, {1, 0}},
                    {0.5F, 0.5F, {1, 0}},
                    {0.5F, 0.5F, {0, 1}},
                    {0, 0.5F, {0, 1}}});
    case Solid::Cone: return lathe({centre, rim, {0.5F, -0.5F, {0.9F, 0.45F}}, {0, 0.5F, {0.9F, 0.45F}}});
  }
  return {};
}

std::vector<Corner> mesh_triangles(const Mesh& mesh) {
  std::vector<Corner> triangles;
  for (const Mesh::Polygon& polygon : mesh.polygons) {
    std::vector<glm::vec3> corners;
    corners.reserve(polygon.corners.size());
    for (const std::uint32_t corner : polygon.corners) corners.push_back(to_glm(mesh.vertices[corner]));
    add_flat_fan(corners, triangles);
    if (!polygon.two_sided) continue;
    std::ranges::reverse(corners);
    add_flat_fan(corners, triangles);
  }
  return triangles;
}

}  // namespace

glm::quat to_glm(const Quat& rotation) {
  return glm::quat(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
}

Part limb(Solid solid, glm::vec3 from, glm::vec3 to, glm::vec2 section, Colour colour) {
  const float length = glm::distance(from, to);
  const glm::vec3 along = length > 1e-5F ? (to - from) / length : glm::vec3{0, 0, 1};
  // Its width stays as near to X as it can, so that a limb does not spin as it swings.
  const glm::vec3 across = std::abs(along.x) < 0.99F ? glm::vec3{1, 0, 0} : glm::vec3{0, 0, 1};
  const glm::vec3 depth = glm::normalize(glm::cross(along, across));
  return {solid, (from + to) / 2.0F, glm::quat_cast(glm::mat3(glm::cross(depth, along), depth, along)),
          glm::vec3(section, std::max(length, 1e-5F)), colour};
}

void blend_parts(Parts& parts, const Parts& towards, float share) {
  for (std::size_t i = 0; i < std::min(parts.size(), towards.size()); ++i) {
    Part& part = parts[i];
    if (part.shape != towards[i].shape || part.colour != towards[i].colour) continue;
    part.origin = glm::mix(part.origin, towards[i].origin, share);
    part.size = glm::mix(part.size, towards[i].size, share);
    part.rotation = glm::slerp(part.rotation, towards[i].rotation, share);
  }
}

std::vector<Corner> triangles_of(const Shape& shape) {
  const Solid* solid = std::get_if<Solid>(&shape);
  return solid != nullptr ? solid_triangles(*solid) : mesh_triangles(*std::get<const Mesh*>(shape));
}

std::vector<glm::vec3> outline_of(const Part& part) {
  glm::vec3 least{-0.5F}, most{0.5F};
  if (const auto* mesh = std::get_if<const Mesh*>(&part.shape)) {
    if ((*mesh)->vertices.empty()) return {};
    least = most = to_glm((*mesh)->vertices.front());
    for (const Vec3 vertex : (*mesh)->vertices) {
      least = glm::min(least, to_glm(vertex));
      most = glm::max(most, to_glm(vertex));
    }
  }
  std::vector<glm::vec3> corners;
  corners.reserve(8);
  for (int i = 0; i < 8; ++i)
    corners.push_back(part.place(glm::mix(least, most, glm::bvec3(i & 1, i & 2, i & 4))));
  return corners;
}

}  // namespace acreplay::viewer::inline figure
