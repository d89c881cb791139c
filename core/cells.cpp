#include "core/cells.h"

namespace acreplay {

SquareIndex square_under(CellId cell, Vec3 point) {
  const auto index = [](std::uint32_t landblock, double metres) {
    constexpr double kWellOutside = 100'000;
    if (!(std::abs(metres) < kWellOutside)) return -kLandblocksOnASide;
    const double squares = std::abs(metres) < kEpsilon ? 0 : metres / kSquareMetres;
    const int whole = static_cast<int>(squares);
    return static_cast<int>(landblock) * kSquaresOnASide + (whole > squares ? whole - 1 : whole);
  };
  return {index(raw(cell) >> 24, point.x), index(raw(cell) >> 16 & 0xFF, point.y)};
}

std::optional<CellPosition> adjust_to_outside(CellPosition position) {
  Vec3& origin = position.frame.origin;
  const CellId square = square_under(position.cell, origin).id();
  if (square == CellId::None) return std::nullopt;
  for (double* metres : {&origin.x, &origin.y}) {
    if (std::abs(*metres) < kEpsilon) *metres = 0;
  }
  origin += block_offset(square, position.cell);
  return CellPosition{square, position.frame};
}

}  // namespace acreplay
