// A posed model: rigid parts in the object's own axes, before its scale.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <variant>
#include <vector>

#include "core/geometry.h"
#include "decoders/dat/records.h"

namespace acreplay::viewer::inline figure {

// Each fills the cube from -0.5 to 0.5. A rod and a cone lie along Z, the cone's tip uppermost.
enum class Solid : std::uint8_t { Box, Ball, Rod, Cone };
using Shape = std::variant<Solid, const Mesh*>;

using Colour = glm::vec3;

struct Part {
  Shape shape;
  glm::vec3 origin{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 size{1};
  Colour colour{1};
  bool glows = false;  // It is unlit, and casts no shadow.

  glm::vec3 place(glm::vec3 vertex) const { return origin + rotation * (size * vertex); }
  friend bool operator==(const Part&, const Part&) = default;
};
using Parts = std::vector<Part>;

inline glm::vec3 to_glm(Vec3 v) { return glm::dvec3(v.x, v.y, v.z); }
inline Vec3 from_glm(glm::vec3 v) { return {v.x, v.y, v.z}; }
glm::quat to_glm(const Quat& rotation);  // Normalised.

// A solid that reaches from one point to another. `section` is its width and depth.
Part limb(Solid solid, glm::vec3 from, glm::vec3 to, glm::vec2 section, Colour colour);

// Moves each of `parts` that share of the way to its like in `towards`, by slerp.
void blend_parts(Parts& parts, const Parts& towards, float share);

// Counter-clockwise from outside, three to a triangle.
struct Corner {
  glm::vec3 position, normal;
};
std::vector<Corner> triangles_of(const Shape& shape);

// The corners of the box around a part.
std::vector<glm::vec3> outline_of(const Part& part);

}  // namespace acreplay::viewer::inline figure
