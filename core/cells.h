// Cells, and positions in them. Retail calls this LandDefs.
//
// The world is 255 by 255 landblocks, and each is 8 by 8 squares of terrain. A cell is such a square, or a
// room. Its id has the landblock's column and row in the top two bytes.
#pragma once

#include <optional>

#include "geometry.h"
#include "ids.h"

namespace acreplay {

inline constexpr double kLandblockMetres = 192, kSquareMetres = 24;
inline constexpr int kLandblocksOnASide = 255, kSquaresOnASide = 8;
inline constexpr std::uint16_t kFirstRoom = 0x100;

constexpr std::uint16_t number_in_landblock(CellId cell) { return raw(cell) & 0xFFFF; }
constexpr CellId in_landblock_of(CellId cell, std::uint16_t number) {
  return CellId{(raw(cell) & 0xFFFF0000) | number};
}
// The id of a landblock itself ends in FFFF.
constexpr CellId landblock_of(CellId cell) { return in_landblock_of(cell, 0xFFFF); }
constexpr bool share_landblock(CellId one, CellId other) { return (raw(one) ^ raw(other)) <= 0xFFFF; }
constexpr bool is_room(CellId cell) { return number_in_landblock(cell) >= kFirstRoom; }

// The south-west corner of the cell's landblock, in the world.
constexpr Vec3 landblock_corner(CellId cell) {
  return {kLandblockMetres * static_cast<int>(raw(cell) >> 24),
          kLandblockMetres * static_cast<int>(raw(cell) >> 16 & 0xFF), 0};
}

// Where the landblock of `to` lies, seen from that of `from`.
constexpr Vec3 block_offset(CellId from, CellId to) {
  return share_landblock(from, to) ? Vec3{} : landblock_corner(to) - landblock_corner(from);
}

// The point, which is measured from the landblock of `from`, measured from that of `to`.
constexpr Vec3 remeasured(Vec3 point, CellId from, CellId to) {
  return share_landblock(from, to) ? point : point + block_offset(to, from);
}

// A square's column and row in the whole world.
struct SquareIndex {
  int x = 0, y = 0;

  // None beyond the edge of the world.
  constexpr CellId id() const {
    constexpr int kSquares = kLandblocksOnASide * kSquaresOnASide;
    if (x < 0 || y < 0 || x >= kSquares || y >= kSquares) return CellId::None;
    const auto column = static_cast<std::uint32_t>(x), row = static_cast<std::uint32_t>(y);
    return CellId{column / 8 << 24 | row / 8 << 16 | (1 + column % 8 * 8 + row % 8)};
  }
};

// Of a point that is measured from the landblock of `cell`.
SquareIndex square_under(CellId cell, Vec3 point);

// The frame is measured from the corner of the cell's landblock.
struct CellPosition {
  CellId cell{};
  Frame frame;

  Vec3 in_world() const { return landblock_corner(cell) + frame.origin; }
};

// The same place, in the square under its origin. None beyond the edge of the world.
std::optional<CellPosition> adjust_to_outside(CellPosition position);

}  // namespace acreplay
