// The game data that the core runs on: animations and motion tables. The core never changes them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "geometry.h"
#include "ids.h"
#include "motion.h"

namespace acreplay {

// The numbers of the dat format. Only those with a meaning for motion are named; any may occur.
enum class HookType : std::uint32_t {
  Attack = 3,
  AnimationDone = 4,
  Ethereal = 6,
  Scale = 12,
  SetOmega = 22
};
enum class HookDirection : std::int32_t { Backward = -1, Both = 0, Forward = 1 };

// What the three types of hook that act on the body are to do.
struct EtherealHook {
  bool on = false;
};
struct ScaleHook {
  float end = 1;
  float seconds = 0;
};
struct SetOmegaHook {
  Vec3 axis;  // Radians a second, in world axes.
};

struct Hook {
  std::int32_t frame = 0;
  HookType type{};
  HookDirection direction{};
  std::variant<std::monostate, EtherealHook, ScaleHook, SetOmegaHook> effect{};
};

struct Animation {
  AnimId id{};
  std::int32_t frames = 0;
  std::vector<Frame> root;  // The object's step during each frame; or empty.
  std::vector<Hook> hooks;  // By frame, and within one frame in stored order.
};

// A stretch of an animation, as a table names it. A high frame of -1 is the last.
struct AnimData {
  AnimId id{};
  std::int32_t low = 0;
  std::int32_t high = -1;
  float framerate = 30;
};

// A cycle, modifier or link. Retail calls this MotionData.
struct MotionEntry {
  std::vector<AnimData> anims;
  std::uint32_t bitfield = 0;
  Vec3 velocity;
  Vec3 omega;

  bool excludes_modifiers() const { return (bitfield & 1) != 0; }
  bool only_from_default() const { return (bitfield & 2) != 0; }
};

// Retail's key for a style and a motion. It loses the class bits of both.
enum class TableKey : std::uint32_t {};
constexpr TableKey table_key(Motion style, Motion motion) {
  return TableKey{(raw(style) << 16) | (raw(motion) & 0xFFFFFF)};
}

struct MotionTable {
  Motion default_style = Motion::NonCombat;
  std::map<Motion, Motion> style_defaults;
  std::map<TableKey, MotionEntry> cycles;
  std::map<TableKey, MotionEntry> modifiers;                // Style None holds in every style.
  std::map<TableKey, std::map<Motion, MotionEntry>> links;  // By style and origin, then destination.
};

// What a label of an animation deck plays. Not retail's: see core/deck.h.
using Labels = std::map<std::string, MotionEntry, std::less<>>;

// Where the core finds its data. What is returned lives as long as the library; null means absent.
// An implementation may load on demand, and must be safe to call from several threads.
class MotionLibrary {
 public:
  virtual ~MotionLibrary() = default;
  virtual const MotionTable* table(TableId id) const = 0;
  virtual const Animation* animation(AnimId id) const = 0;
  virtual const Labels* labels(TableId /*id*/) const { return nullptr; }
  // In rising order.
  virtual std::vector<TableId> table_ids() const = 0;
};

// A library held in memory.
class MotionSet final : public MotionLibrary {
 public:
  std::map<TableId, MotionTable> tables;
  std::unordered_map<AnimId, Animation> animations;
  std::map<TableId, Labels> table_labels;

  const MotionTable* table(TableId id) const override;
  const Animation* animation(AnimId id) const override;
  const Labels* labels(TableId id) const override;
  std::vector<TableId> table_ids() const override;
};

// The value under `key`, or null.
template <class Map, class Key>
const typename Map::mapped_type* find_in(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace acreplay
