// Triangles and lines in the world, which are drawn beside the figures: the land, collision shapes, and a
// transition.
#pragma once

#include <string>
#include <vector>

#include "core/land/shapes.h"
#include "viewer/figure/parts.h"

namespace acreplay::viewer::inline figure {

struct Sketch {
  // In the order in which they are drawn.
  enum class Look : std::uint8_t {
    Solid,
    Glassy,  // What is behind shows through.
    OnTop,   // Nothing hides it.
  };

  struct Layer {
    Look look;
    Colour colour;
    std::vector<Vec3> triangles;  // Three corners each, counter-clockwise from the front.
    std::vector<Vec3> lines;      // Two ends each.

    void add_polygon(std::span<const Vec3> corners);
    void add_outline(std::span<const Vec3> corners);
    void add_line(Vec3 from, Vec3 to) { lines.insert(lines.end(), {from, to}); }
    void add_arrow(Vec3 from, Vec3 along);
    // These two are of wire.
    void add_sphere(const land::Sphere& sphere);
    void add_cylinder(const land::Cylinder& cylinder);
  };

  struct LegendLine {
    Colour colour;
    std::string text;
  };

  std::vector<Layer> layers;
  std::vector<LegendLine> legend;
  std::vector<Vec3> subject;  // Points that the camera must show, if there is no figure to look at.
  float bearing_degrees = 0;  // From which to look at them.

  // It holds until the next call.
  Layer& layer(Look look, Colour colour);
};

}  // namespace acreplay::viewer::inline figure
