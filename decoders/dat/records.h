// The files inside a portal dat, as values, and their parsers.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/land/shapes.h"
#include "core/motion_data.h"
#include "decoders/io/cursor.h"

namespace acreplay::inline dat {

enum class MeshId : std::uint32_t { None = 0 };         // A GfxObj: 0x01......
enum class CombatTableId : std::uint32_t { None = 0 };  // 0x30......

// Fills the unused part slots of a setup, and is never drawn.
inline constexpr MeshId kAnchorMesh{0x010001EC};

inline constexpr HookType kReplaceObjectHook{5};

// The name and payload of a type of hook.
struct HookLayout {
  std::string_view name;
  std::string_view fields;  // A letter each: `u` unsigned, `i` signed, `f` float, `x` a file's id.
};
// Null for a type that the format does not have.
const HookLayout* hook_layout(HookType type);

struct DatHook {
  Hook hook;
  std::vector<std::uint32_t> payload;  // The bits of each field of its layout.
};

// An animation with what the core has no use for: its poses, and its hooks' payloads.
struct DatAnimation {
  AnimId id{};
  std::uint32_t flags = 0;
  std::uint32_t parts = 0;
  std::uint32_t frames = 0;
  std::vector<Frame> root;
  std::vector<Frame> part_frames;  // Pose after pose. Each is relative to the object.
  std::vector<DatHook> hooks;

  std::span<const Frame> pose(std::size_t frame) const {
    return std::span(part_frames).subspan(frame * parts, parts);
  }
};

// A model made of rigid parts.
struct Setup {
  struct Part {
    MeshId mesh{};
    Vec3 scale{1, 1, 1};
  };
  struct Placement {
    std::vector<Frame> parts;
    std::vector<DatHook> hooks;
  };

  std::uint32_t flags = 0;
  std::vector<Part> parts;
  std::map<std::uint32_t, Placement> placements;
  std::vector<land::Cylinder> cylinders;
  std::vector<land::Sphere> spheres;
  land::Sphere sorting_sphere;
  float height = 0, radius = 0, step_up = 0, step_down = 0;
  AnimId default_animation{};
  TableId default_table{};

  // How it stands when no animation poses it. Null if it has no such placement.
  const Placement* resting() const;
};

// What is drawn of a GfxObj.
struct Mesh {
  struct Polygon {
    std::vector<std::uint32_t> corners;  // Positions in `vertices`, counter-clockwise from the front.
    bool two_sided = false;
    std::uint16_t number = 0;
  };

  std::vector<Vec3> vertices;
  std::vector<Polygon> polygons;
};

enum class ManeuverHeight : std::uint32_t { High = 1, Medium = 2, Low = 3 };

// A row of a CombatManeuverTable: the motion that an attack plays. Several may differ only in that.
struct Maneuver {
  Motion style{};
  ManeuverHeight height{};
  std::uint32_t attack_type = 0;  // One bit: 1 punch, 2 thrust, 4 slash, 8 kick, ...
  std::uint32_t least_skill = 0;
  Motion motion{};
};
using CombatTable = std::vector<Maneuver>;

// Turns `*wave*` in chat into a motion. The text is UTF-8, and command names come in any letter case.
struct ChatPoseTable {
  struct Emote {
    std::string for_self, for_others;
  };

  std::map<std::string, std::string> poses;  // A typed word, and its command's name.
  std::map<std::string, Emote> emotes;       // By command name.
};

// A file's bytes do not fit its layout. `offset` counts from the start of that file.
struct BadDatRecord : std::runtime_error {
  std::size_t offset;

  BadDatRecord(const std::string& problem, std::size_t at) : std::runtime_error(problem), offset(at) {}
};

// Each starts at the file's own id and stops at its end, and throws ShortRead or BadDatRecord.
MotionTable parse_motion_table(Cursor& in);
DatAnimation parse_dat_animation(Cursor& in);
Animation parse_core_animation(Cursor& in);  // Skips the poses, and drops stored AnimationDone hooks.
Setup parse_setup(Cursor& in);
Mesh parse_mesh(Cursor& in);
CombatTable parse_combat_table(Cursor& in);
ChatPoseTable parse_chat_pose_table(Cursor& in);

}  // namespace acreplay::inline dat
