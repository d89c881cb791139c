#include "core/land/square.h"

#include <algorithm>

namespace acreplay::land {
namespace {

// From CLandBlockStruct::ConstructPolygons. The column and the row are the world's, and the arithmetic wraps.
bool has_diagonal_from_south_west(std::uint32_t x, std::uint32_t y) {
  return (x * y * 0x0CCAC033 + y * 0x6C1AC587 - x * 0x421BE3BD - 0x519B8F25) >> 31 != 0;
}

}  // namespace

Square::Square(const Landblock& landblock, CellId id) {
  const std::uint32_t column = (number_in_landblock(id) - 1U) / kSquaresOnASide,
                      row = (number_in_landblock(id) - 1U) % kSquaresOnASide;
  int wet_corners = 0;
  const auto corner = [&](std::uint32_t east, std::uint32_t north) {
    const Landblock::Vertex& vertex =
        landblock.vertices.at((column + east) * Landblock::kVerticesOnASide + row + north);
    is_wet_[east][north] = vertex.is_water;
    wet_corners += vertex.is_water ? 1 : 0;
    return Vec3{(column + east) * kSquareMetres, (row + north) * kSquareMetres, vertex.height};
  };
  const Vec3 sw = corner(0, 0), se = corner(1, 0), nw = corner(0, 1), ne = corner(1, 1);
  middle_ = (sw + ne) * 0.5;
  is_cut_from_south_west_ = has_diagonal_from_south_west((raw(id) >> 24) * kSquaresOnASide + column,
                                                         (raw(id) >> 16 & 0xFF) * kSquaresOnASide + row);
  triangles_ = is_cut_from_south_west_ ? std::array{Triangle{sw, se, ne}, Triangle{sw, ne, nw}}
                                       : std::array{Triangle{sw, se, nw}, Triangle{ne, nw, se}};
  planes_ = {CPolygon(triangles_[0]).plane(), CPolygon(triangles_[1]).plane()};
  if (wet_corners > 0) water_ = wet_corners == 4 ? Water::All : Water::Some;
  is_sea_ = std::ranges::all_of(landblock.vertices, &Landblock::Vertex::is_water);
}

bool Square::surrounds(std::span<const Sphere> spheres) const {
  for (const Sphere& sphere : spheres) {
    const Vec3 off = sphere.centre - middle_;
    if (!(std::max(std::abs(off.x), std::abs(off.y)) + sphere.radius < kSquareMetres / 2 - kEpsilon))
      return false;
  }
  return true;
}

const Plane* Square::plane_under(Vec3 point) const {
  const Vec3 off = point - middle_;
  if (!(std::max(std::abs(off.x), std::abs(off.y)) <= kSquareMetres / 2)) return nullptr;
  const bool is_on_first = off.y <= (is_cut_from_south_west_ ? off.x : -off.x);
  return &planes_[is_on_first ? 0 : 1];
}

double Square::water_depth(Vec3 point) const {
  if (water_ != Water::Some) return water_ == Water::All ? 0.9F : 0;
  const auto half = [](double metres) {
    return std::fmod(metres, kSquareMetres) > kSquareMetres / 2 ? 1U : 0U;
  };
  return is_wet_[half(point.x)][half(point.y)] ? 0.45F : 0.1F;
}

}  // namespace acreplay::land
