// What the game's data says of the land. Every frame here is measured from the corner of its landblock.
#pragma once

#include <map>
#include <optional>

#include "../cells.h"
#include "shapes.h"

namespace acreplay::land {

struct StaticObject {
  const Model* model;
  Frame frame;
};

struct Building : StaticObject {
  struct Portal {
    CellId room{};
    std::int16_t far_index = 0;  // Which of that room's portals this is.
  };
  std::vector<Portal> portals;
};

struct Landblock {
  static constexpr std::size_t kVerticesOnASide = kSquaresOnASide + 1;
  struct Vertex {
    float height = 0;
    bool is_water = false;
  };

  std::array<Vertex, kVerticesOnASide * kVerticesOnASide> vertices;  // By columns, from the south-west.
  std::uint32_t rooms = 0;
  std::vector<StaticObject> objects;
  std::vector<Building> buildings;
  std::map<CellId, ObjectId> restrictions;  // The house that owns a square.
};

// Retail's CEnvCell.
struct Room {
  struct Portal {
    Plane plane;        // In the shape's axes, and facing into this room.
    CellId leads_to{};  // None for the outside.
  };

  const RoomShape* shape = nullptr;
  Frame frame;
  bool is_seen_from_outside = false;
  std::vector<Portal> portals;
  std::vector<CellId> visible;
  std::vector<StaticObject> objects;
  ObjectId restriction{};
};

// None and null mean absent. What is pointed to lives as long as the source. An implementation may load on
// demand, may throw for damage, and must be safe to call from several threads.
class LandSource {
 public:
  virtual ~LandSource() = default;
  virtual std::optional<Landblock> landblock(CellId id) const = 0;
  virtual std::optional<Room> room(CellId id) const = 0;
  virtual const Model* model(ModelId id) const = 0;
  // A frame for each part; or none, if the animation is not known.
  virtual std::span<const Frame> pose(AnimId /*animation*/, std::size_t /*frame*/) const { return {}; }
};

}  // namespace acreplay::land
