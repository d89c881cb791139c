// The cells that something reaches. Retail's CELLARRAY. No id is listed twice, and the order matters.
#pragma once

#include "land.h"

namespace acreplay::land {

class CellList {
 public:
  struct Entry {
    CellId id{};
    const Cell* cell = nullptr;  // Null if the land lacks it.
  };

  explicit CellList(const Land& land) : land_(&land) { entries_.reserve(8); }

  std::size_t size() const { return entries_.size(); }
  Entry operator[](std::size_t index) const { return entries_[index]; }
  std::vector<CellId> ids() const;
  // Whether the spheres began in a room, or reach one.
  bool is_inside() const { return is_inside_; }

  // Each makes the list anew. The spheres are measured from the landblock of `start`. It returns the first
  // listed room that contains the first centre, or else the last such square; or null.
  const Cell* find_cell_list(CellId start, std::span<const Sphere> spheres);
  void find_bbox_cell_list(const Obstacle& obstacle);

 private:
  void clear();
  const Cell* home_of(CellId measured_from, Vec3 point) const;
  void add(CellId id);
  void add_all_outside_cells(CellId start, std::span<const Sphere> spheres);
  void check_building_transit(const Cell& square, std::span<const Sphere> spheres);
  void find_transit_cells(const Cell& from, std::span<const Sphere> spheres);

  void add_squares_under(const Obstacle& obstacle);
  void add_rooms_of_building(const Cell& square, const Obstacle& obstacle);
  void add_neighbours(const Cell& from, const Obstacle& obstacle);

  const Land* land_;
  std::vector<Entry> entries_;
  bool has_squares_ = false, is_inside_ = false;
};

// Where an object is listed that has not just made a transition.
std::vector<CellId> cells_reached_by(const Land& land, const Obstacle& obstacle);

}  // namespace acreplay::land
