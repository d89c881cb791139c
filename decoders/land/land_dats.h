// The land, from a cell dat and the portal dat that holds its shapes.
#pragma once

#include "core/land/shelf.h"
#include "decoders/dat/archive.h"
#include "decoders/land/land_records.h"

namespace acreplay::inline dat {

// The invented world, which holds no game data: its two dats, and the table of the objects that a server
// would have sent.
namespace invented {
std::string_view cell_dat();
std::string_view portal_dat();
std::string_view objects();
// Whether a cell dat holds that world, perhaps among much else.
bool is_in(const DatArchive& cells);
}  // namespace invented

// A file is looked up when it is first needed, and nothing is listed. What is damaged, or is named and
// missing, is an InputError, since a land with a hole in it would give false alarms.
class LandDats final : public land::LandSource {
 public:
  // Borrows both.
  LandDats(const DatArchive& cells, const DatArchive& portal);

  std::optional<land::Landblock> landblock(CellId id) const override;
  std::optional<land::Room> room(CellId id) const override;
  const land::Model* model(land::ModelId id) const override;
  std::span<const Frame> pose(AnimId animation, std::size_t frame) const override;

 private:
  [[noreturn]] void refuse_missing(DatId named_by, const std::string& what) const;
  const land::CollisionMesh* mesh(DatId id) const;
  std::optional<land::Model> read_model(DatId id) const;
  land::StaticObject object_of(const StoredObject& stored, DatId named_by) const;

  const DatArchive &cells_, &portal_;
  HeightTable heights_{};
  land::Shelf<DatId, land::CollisionMesh> meshes_;
  land::Shelf<DatId, land::Model> models_;
  land::Shelf<DatId, Environment> environments_;
  land::Shelf<DatId, DatAnimation> animations_;
};

}  // namespace acreplay::inline dat
