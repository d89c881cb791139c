#include "decoders/land/land_dats.h"

#include <fmt/format.h>

#include "decoders/dat/read_record.h"
#include "decoders/io/byte_writer.h"

namespace acreplay::inline dat {
namespace {

constexpr const char* kGiveItsPortal = "give --data the client_portal.dat that belongs with the cell dat";

// NOLINTBEGIN(modernize-avoid-c-arrays): a dat holds zero bytes, so only an array knows its length.
constexpr char kInventedCells[] =
#include "land_cell.dat.embedded"
    ;
constexpr char kInventedPortal[] =
#include "land_portal.dat.embedded"
    ;
// NOLINTEND(modernize-avoid-c-arrays)

std::vector<Frame> frames_of(const Setup::Placement* placement, std::size_t parts) {
  return placement != nullptr ? placement->parts : std::vector<Frame>(parts);
}

}  // namespace

std::string_view invented::cell_dat() { return {kInventedCells, sizeof kInventedCells - 1}; }
std::string_view invented::portal_dat() { return {kInventedPortal, sizeof kInventedPortal - 1}; }
std::string_view invented::objects() {
  return
#include "land_objects.tsv.embedded"
      ;
}

bool invented::is_in(const DatArchive& cells) {
  constexpr DatId kFirstLandblock{0x4050FFFF};
  const DatArchive own(as_bytes(cell_dat()), "", DatKind::Cell);
  const std::optional<DatEntry> entry = cells.find(kFirstLandblock);
  return entry && cells.read(*entry) == own.read(*own.find(kFirstLandblock));
}

LandDats::LandDats(const DatArchive& cells, const DatArchive& portal) : cells_(cells), portal_(portal) {
  constexpr DatId kRegion{0x13000000};
  const std::optional<HeightTable> heights = read_record(portal, kRegion, parse_region);
  if (!heights)
    throw InputError(portal.name(), "it lacks the region 0x13000000, which has the heights of the terrain",
                     kGiveItsPortal);
  heights_ = *heights;
}

void LandDats::refuse_missing(DatId named_by, const std::string& what) const {
  throw InputError(cells_.name() + ": " + cells_.describe(named_by),
                   fmt::format("it needs {}, which {} lacks", what, portal_.name()), kGiveItsPortal);
}

const land::CollisionMesh* LandDats::mesh(DatId id) const {
  if (type_of(id) != DatType::Mesh) return nullptr;
  return meshes_.get(id, [&] { return read_record(portal_, id, parse_collision_mesh); });
}

std::optional<land::Model> LandDats::read_model(DatId id) const {
  constexpr std::uint32_t kTurnsAtOnce = 4;
  const land::ModelId own{raw(id)};
  if (const land::CollisionMesh* bare = mesh(id)) return land::Model{own, {{bare}}, {Frame()}, {Frame()}};
  const std::optional<Setup> setup =
      type_of(id) == DatType::Setup ? read_record(portal_, id, parse_collision_setup) : std::nullopt;
  if (!setup) return std::nullopt;
  land::Model model{own,
                    {},
                    frames_of(setup->resting(), setup->parts.size()),
                    frames_of(find_in(setup->placements, 0U), setup->parts.size()),
                    setup->spheres,
                    setup->cylinders,
                    setup->sorting_sphere,
                    setup->step_up,
                    setup->step_down,
                    (setup->flags & kTurnsAtOnce) != 0};
  for (const Setup::Part& part : setup->parts) {
    const land::CollisionMesh* shape = mesh(DatId{raw(part.mesh)});
    if (shape == nullptr)
      throw dat_damage(portal_, portal_.describe(id),
                       fmt::format("its mesh 0x{:08X} is missing", raw(part.mesh)));
    if (!shape->tree.empty() && !(part.scale.z > 0))
      throw dat_damage(portal_, portal_.describe(id), "a part's scale is not above 0");
    model.parts.push_back({shape, part.scale.z});
  }
  return model;
}

const land::Model* LandDats::model(land::ModelId id) const {
  return models_.get(DatId{raw(id)}, [&] { return read_model(DatId{raw(id)}); });
}

land::StaticObject LandDats::object_of(const StoredObject& stored, DatId named_by) const {
  const land::Model* found = model(stored.model);
  if (found == nullptr) refuse_missing(named_by, portal_.describe(DatId{raw(stored.model)}));
  return {found, stored.frame};
}

std::optional<land::Landblock> LandDats::landblock(CellId id) const {
  const std::optional<StoredLandblock> stored = read_record(cells_, DatId{raw(id)}, parse_landblock);
  if (!stored) return std::nullopt;
  land::Landblock block;
  std::ranges::transform(stored->vertices, block.vertices.begin(),
                         [this](const StoredLandblock::Vertex& vertex) {
                           return land::Landblock::Vertex{heights_[vertex.height_index], vertex.is_water};
                         });
  if (!stored->has_info) return block;
  const DatId info_id{raw(id) - 1};
  std::optional<LandblockInfo> info = read_record(cells_, info_id, parse_landblock_info);
  if (!info) throw dat_damage(cells_, cells_.describe(DatId{raw(id)}), "its info is missing");
  block.rooms = info->rooms;
  block.restrictions = std::move(info->restrictions);
  for (const StoredObject& object : info->objects) block.objects.push_back(object_of(object, info_id));
  for (const LandblockInfo::Building& building : info->buildings)
    block.buildings.push_back({object_of(building, info_id), building.portals});
  return block;
}

std::optional<land::Room> LandDats::room(CellId id) const {
  constexpr std::uint16_t kInfo = 0xFFFE;
  const DatId file{raw(id)};
  std::optional<StoredRoom> stored =
      number_in_landblock(id) < kInfo ? read_record(cells_, file, parse_room) : std::nullopt;
  if (!stored) return std::nullopt;
  const DatId environment_id{stored->environment};
  const Environment* environment = environments_.get(
      environment_id, [&] { return read_record(portal_, environment_id, parse_environment); });
  const std::string environment_name = portal_.describe(environment_id);
  if (environment == nullptr) refuse_missing(file, environment_name);
  if (stored->shape >= environment->size())
    refuse_missing(file, fmt::format("shape {} of {}", stored->shape, environment_name));
  const EnvironmentShape& shape = (*environment)[stored->shape];
  land::Room room = std::move(stored->room);
  room.shape = &shape.shape;
  for (const StoredRoom::Portal& portal : stored->portals) {
    const Plane* plane = find_in(shape.drawing_planes, portal.polygon);
    if (plane == nullptr)
      refuse_missing(file, fmt::format("polygon {} of {}", portal.polygon, environment_name));
    room.portals.push_back({portal.faces_this_room ? *plane : plane->reversed(), portal.leads_to});
  }
  for (const StoredObject& object : stored->objects) room.objects.push_back(object_of(object, file));
  return room;
}

std::span<const Frame> LandDats::pose(AnimId animation, std::size_t frame) const {
  const DatId id{raw(animation)};
  const DatAnimation* found = type_of(id) != DatType::Animation ? nullptr : animations_.get(id, [&] {
    return read_record(portal_, id, parse_dat_animation);
  });
  return found != nullptr && frame < found->frames ? found->pose(frame) : std::span<const Frame>();
}

}  // namespace acreplay::inline dat
