// The terrain and the rooms, with the static objects that are listed in each. All is made when it is first
// asked for.
#pragma once

#include <deque>
#include <memory>

#include "obstacle.h"
#include "shelf.h"
#include "square.h"

namespace acreplay::land {

using StaticList = std::vector<const Obstacle*>;

// Retail's CObjCell: a square or a room.
struct Cell {
  CellId id{};
  std::optional<Square> square;
  std::optional<Room> room;
  std::optional<Obstacle> building;  // A square's.
  std::span<const Building::Portal> building_portals;
  ObjectId restriction{};

  // The point is measured from this cell's landblock.
  bool contains(Vec3 point) const;
};

// Safe for several threads. What it returns lives as long as it does, and null means that the land has no
// such thing. It lets the source's exceptions through.
class Land {
 public:
  explicit Land(const LandSource& source) : source_(source) {}  // Borrows it.

  const LandSource& source() const { return source_; }
  const Landblock* landblock(CellId any_cell) const;
  const Cell* cell(CellId id) const {
    return cells_.get(id, [this, id] { return make_cell(id); });
  }
  // The source's. A human's is known even if the source lacks it.
  const Model* model(SetupId id) const;
  const Model& human() const { return human_; }

  // In the order of their listing. An object counts in its own landblock and the eight around it.
  const StaticList& statics_in(const Cell& cell) const {
    return *statics_.get(cell.id, [this, &cell] { return std::optional(gather_statics(cell)); });
  }

 private:
  struct Listing {
    std::deque<Obstacle> objects;
    std::unordered_map<CellId, StaticList> by_cell;

    void add(const Land& land, const StaticObject& object, CellId cell);
  };

  std::optional<Cell> make_cell(CellId id) const;
  const Listing& outdoor_listing(CellId landblock_id) const;
  const Listing& indoor_listing(CellId landblock_id) const;
  StaticList gather_statics(const Cell& cell) const;

  const LandSource& source_;
  Model human_ = human_model(ModelId{0x02000001});
  Shelf<CellId, Landblock> landblocks_;
  Shelf<CellId, Cell> cells_;
  Shelf<CellId, std::unique_ptr<Listing>> outdoor_listings_, indoor_listings_;
  Shelf<CellId, StaticList> statics_;
};

}  // namespace acreplay::land
