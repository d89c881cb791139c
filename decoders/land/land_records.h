// The files that the land is made of, as values, and their parsers. docs/reference/land.md says what they
// hold.
#pragma once

#include "core/land/land_source.h"
#include "decoders/dat/records.h"

namespace acreplay::inline dat {

// No length or place in the game's data comes near this.
inline constexpr double kMostLandMetres = 100'000;

struct StoredLandblock {
  struct Vertex {
    std::uint8_t height_index = 0;
    bool is_water = false;
  };

  bool has_info = false;
  std::array<Vertex, std::tuple_size_v<decltype(land::Landblock::vertices)>> vertices;
};

struct StoredObject {
  land::ModelId model{};
  Frame frame;
};

struct LandblockInfo {
  struct Building : StoredObject {
    std::vector<land::Building::Portal> portals;
  };

  std::uint32_t rooms = 0;
  std::vector<StoredObject> objects;
  std::vector<Building> buildings;
  std::map<CellId, ObjectId> restrictions;
};

struct StoredRoom {
  struct Portal {
    std::uint16_t polygon = 0;     // One of the shape's drawing polygons, by its number.
    bool faces_this_room = false;  // The room is on the polygon's positive side.
    CellId leads_to{};             // None for the outside.
  };

  land::Room room;  // But for its shape, portals and objects.
  std::uint32_t environment = 0;
  std::uint16_t shape = 0;
  std::vector<Portal> portals;
  std::vector<StoredObject> objects;
};

struct EnvironmentShape {
  land::RoomShape shape;
  std::map<std::uint16_t, Plane> drawing_planes;  // By the polygons' numbers.
};
using Environment = std::vector<EnvironmentShape>;

using HeightTable = std::array<float, 256>;

// Each starts at the file's own id and stops at its end, and throws ShortRead or BadDatRecord. These are in
// the cell dat:
StoredLandblock parse_landblock(Cursor& in);
LandblockInfo parse_landblock_info(Cursor& in);
StoredRoom parse_room(Cursor& in);
// And these in the portal dat:
HeightTable parse_region(Cursor& in);
Environment parse_environment(Cursor& in);
land::CollisionMesh parse_collision_mesh(Cursor& in);
Setup parse_collision_setup(
    Cursor& in);  // Stricter than parse_setup(), about the numbers that collision uses.

}  // namespace acreplay::inline dat
