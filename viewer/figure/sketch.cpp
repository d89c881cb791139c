#include "viewer/figure/sketch.h"

#include <algorithm>

namespace acreplay::viewer::inline figure {
namespace {

constexpr int kCircleCorners = 24;

std::vector<Vec3> circle_of(Vec3 centre, double radius, const Quat& tilt = {}) {
  std::vector<Vec3> corners;
  corners.reserve(kCircleCorners);
  for (int i = 0; i < kCircleCorners; ++i)
    corners.push_back(centre + (tilt * level_rotation(360.0 * i / kCircleCorners)).rotate({radius, 0, 0}));
  return corners;
}

}  // namespace

void Sketch::Layer::add_polygon(std::span<const Vec3> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i)
    triangles.insert(triangles.end(), {corners[0], corners[i - 1], corners[i]});
}

void Sketch::Layer::add_outline(std::span<const Vec3> corners) {
  for (std::size_t i = 0; i < corners.size(); ++i) add_line(corners[i], corners[(i + 1) % corners.size()]);
}

void Sketch::Layer::add_arrow(Vec3 from, Vec3 along) {
  const Vec3 tip = from + along,
             across = normalised(cross(along, kUp)).value_or(Vec3{1, 0, 0}) * (along.length() * 0.07);
  add_line(from, tip);
  const Vec3 other = normalised(cross(along, across)).value_or(Vec3{}) * across.length();
  for (const Vec3 side : {across, -across, other, -other}) add_line(tip, tip - along * 0.2 + side);
}

void Sketch::Layer::add_sphere(const land::Sphere& sphere) {
  const double half = std::sqrt(0.5);
  for (const Quat& tilt : {Quat{}, Quat{half, half, 0, 0}, Quat{half, 0, half, 0}})
    add_outline(circle_of(sphere.centre, sphere.radius, tilt));
}

void Sketch::Layer::add_cylinder(const land::Cylinder& cylinder) {
  const std::vector<Vec3> base = circle_of(cylinder.base, cylinder.radius);
  add_outline(base);
  add_outline(circle_of(cylinder.base + kUp * cylinder.height, cylinder.radius));
  for (std::size_t i = 0; i < base.size(); i += 3) add_line(base[i], base[i] + kUp * cylinder.height);
}

Sketch::Layer& Sketch::layer(Look look, Colour colour) {
  const auto found = std::ranges::find_if(
      layers, [&](const Layer& each) { return each.look == look && each.colour == colour; });
  return found != layers.end() ? *found : layers.emplace_back(Layer{look, colour});
}

}  // namespace acreplay::viewer::inline figure
