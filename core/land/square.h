// One square of terrain: two triangles. Retail's CLandCell. Points are measured from its landblock.
#pragma once

#include "land_source.h"

namespace acreplay::land {

class Square {
 public:
  using Triangle = std::array<Vec3, 3>;
  enum class Water : std::uint8_t { None, Some, All };

  Square(const Landblock& landblock, CellId id);

  bool is_cut_from_south_west() const { return is_cut_from_south_west_; }
  const std::array<Triangle, 2>& triangles() const { return triangles_; }
  const std::array<Plane, 2>& planes() const { return planes_; }
  Water water() const { return water_; }
  bool is_sea() const { return is_sea_; }  // Its whole landblock is water.

  // That of the triangle which the point is on, seen from above. Null if it is on neither.
  const Plane* plane_under(Vec3 point) const;
  // Whether they are all clear of its four sides.
  bool surrounds(std::span<const Sphere> spheres) const;
  // How far under the terrain one walks there.
  double water_depth(Vec3 point) const;

 private:
  Vec3 middle_;
  bool is_cut_from_south_west_ = false, is_sea_ = false;
  Water water_ = Water::None;
  std::array<std::array<bool, 2>, 2> is_wet_{};  // By east, and then north.
  std::array<Triangle, 2> triangles_;
  std::array<Plane, 2> planes_;
};

}  // namespace acreplay::land
