#include "core/land/land.h"

#include <algorithm>

#include "core/land/cell_list.h"
#include "core/motion_data.h"

namespace acreplay::land {
namespace {

// None if that is in another landblock.
CellId square_of(const StaticObject& object, CellId landblock_id) {
  const CellId square = square_under(landblock_id, object.frame.origin).id();
  return square != CellId::None && landblock_of(square) == landblock_id ? square : CellId::None;
}

// By rising id.
std::vector<CellId> landblocks_around(CellId cell) {
  std::vector<CellId> ids;
  for (const double east : {-kLandblockMetres, 0.0, kLandblockMetres}) {
    for (const double north : {-kLandblockMetres, 0.0, kLandblockMetres}) {
      const CellId square = square_under(cell, {east, north, 0}).id();
      if (square != CellId::None) ids.push_back(landblock_of(square));
    }
  }
  return ids;
}

}  // namespace

bool Cell::contains(Vec3 point) const {
  if (square) return square->plane_under(point) != nullptr;
  return !room->portals.empty() && room->shape->holds(room->frame.point_to_local(point), -kEpsilon);
}

const Landblock* Land::landblock(CellId any_cell) const {
  const CellId id = landblock_of(any_cell);
  return landblocks_.get(id, [&] { return source_.landblock(id); });
}

const Model* Land::model(SetupId id) const {
  constexpr SetupId kMan{0x02000001}, kWoman{0x0200004E};
  const Model* found = source_.model(ModelId{raw(id)});
  return found == nullptr && (id == kMan || id == kWoman) ? &human_ : found;
}

std::optional<Cell> Land::make_cell(CellId id) const {
  Cell made;
  made.id = id;
  if (is_room(id)) {
    made.room = source_.room(id);
    if (!made.room) return std::nullopt;
    made.restriction = made.room->restriction;
    return made;
  }
  const bool is_square =
      number_in_landblock(id) >= 1 && number_in_landblock(id) <= kSquaresOnASide * kSquaresOnASide;
  const Landblock* block = is_square ? landblock(id) : nullptr;
  if (block == nullptr) return std::nullopt;
  made.square.emplace(*block, id);
  if (const ObjectId* house = find_in(block->restrictions, id)) made.restriction = *house;
  // A square keeps only its first building, and that is met from no other.
  const auto own = std::ranges::find(block->buildings, id,
                                     [&](const Building& each) { return square_of(each, landblock_of(id)); });
  if (own == block->buildings.end()) return made;
  made.building.emplace(*own, id);
  made.building_portals = own->portals;
  return made;
}

void Land::Listing::add(const Land& land, const StaticObject& object, CellId cell) {
  const Model& model = *object.model;
  if (cell == CellId::None || (!model.has_tree() && model.cylinders.empty() && model.spheres.empty())) return;
  const Obstacle& obstacle = objects.emplace_back(object, cell);
  for (const CellId reached : cells_reached_by(land, obstacle)) by_cell[reached].push_back(&obstacle);
}

const Land::Listing& Land::outdoor_listing(CellId landblock_id) const {
  return **outdoor_listings_.get(landblock_id, [&] {
    auto listing = std::make_unique<Listing>();
    for (const StaticObject& object : landblock(landblock_id)->objects)
      listing->add(*this, object, square_of(object, landblock_id));
    return std::optional(std::move(listing));
  });
}

const Land::Listing& Land::indoor_listing(CellId landblock_id) const {
  return **indoor_listings_.get(landblock_id, [&] {
    auto listing = std::make_unique<Listing>();
    // The rooms' ids have no gaps.
    for (std::uint16_t number = kFirstRoom; const Cell* each = cell(in_landblock_of(landblock_id, number));
         ++number) {
      for (const StaticObject& object : each->room->objects) listing->add(*this, object, each->id);
    }
    return std::optional(std::move(listing));
  });
}

// A dungeon has no building, and so no way to or from the outside. That spares reading the dungeons next
// door.
StaticList Land::gather_statics(const Cell& cell) const {
  const auto has_buildings = [this](CellId id) {
    return landblock(id) != nullptr && !landblock(id)->buildings.empty();
  };
  const bool is_in_dungeon = cell.room && !has_buildings(cell.id);
  StaticList statics;
  const auto take = [&](const Listing& listing) {
    if (const StaticList* own = find_in(listing.by_cell, cell.id))
      statics.insert(statics.end(), own->begin(), own->end());
  };
  if (is_in_dungeon) {
    take(indoor_listing(landblock_of(cell.id)));
    return statics;
  }
  const std::vector<CellId> around = landblocks_around(cell.id);
  for (const CellId id : around) {
    if (landblock(id) != nullptr) take(outdoor_listing(id));
  }
  for (const CellId id : around) {
    if (has_buildings(id)) take(indoor_listing(id));
  }
  return statics;
}

}  // namespace acreplay::land
