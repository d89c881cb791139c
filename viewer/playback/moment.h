// What can be seen of a world at one tick.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/object.h"

namespace acreplay::viewer::inline playback {

using Tick = std::uint32_t;  // Ticks completed.

struct FrameRange {
  std::int32_t low = 0, high = 0;

  friend bool operator==(FrameRange, FrameRange) = default;
};

// The animation that a sequence is on.
struct Playing {
  AnimId anim{};
  double frame = 0;
  float framerate = 0;
  bool is_link = false;
  std::optional<FrameRange> range;  // A State line does not give it.
};

// What an object's pose was made from.
enum class PosedFrom : std::uint8_t {
  Core,
  StateLine,
  Cycles,        // Those that a trace names, played by the core's tables. The place is the replay's.
  EarlierState,  // Nothing is known of this tick, so an older pose is held.
  Nothing,
};

struct ObjectState {
  ObjectId id{};
  ObjectKind kind = ObjectKind::Creature;
  TableId table{};
  SetupId setup{};
  float scale = 1;
  Deck deck = Deck::Ground;

  Frame frame;
  double ground_z = 0;
  bool visible = true;
  CellId cell{};  // On the land.
  bool ethereal = false;

  Motion style{}, substate{};
  float speed = 1;
  Playing playing;
  std::vector<MotionAtSpeed> modifiers;
  std::vector<AnimationQueue::Entry> queue;
  PosedFrom source = PosedFrom::Core;

  bool is_known() const { return source != PosedFrom::EarlierState && source != PosedFrom::Nothing; }
  // The command whose links are playing, if the queue says.
  Motion link_owner() const;
};

ObjectState state_of(const Object& object);

// After that many ticks, and after the inputs that precede the next.
struct Moment {
  Tick tick = 0;
  double seconds = 0;
  std::vector<ObjectState> objects;  // In spawn order.

  const ObjectState* find(ObjectId id) const;
};

}  // namespace acreplay::viewer::inline playback
