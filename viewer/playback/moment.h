// What can be seen of a world at one tick.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/object.h"
#include "decoders/trace/function_set.h"

namespace acreplay::viewer::inline playback {

using Tick = std::uint32_t;  // Ticks completed.

struct TickRange {
  Tick first = 0, last = 0;

  bool contains(Tick tick) const { return tick >= first && tick <= last; }
  friend bool operator==(TickRange, TickRange) = default;
};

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

  bool is_same_animation(const Playing& other) const {
    return anim == other.anim && is_link == other.is_link && (framerate < 0) == (other.framerate < 0);
  }
};

// What an object's pose was made from.
enum class PosedFrom : std::uint8_t {
  Core,
  StateLine,
  LikeCore,  // A guess: the trace says nothing of this tick, and what it last said was as the core has it.
  Cycles,    // A guess: the cycles that the trace names, played by the core's tables.
  EarlierState,  // Nothing is known of this tick, and the last State line was not the core's. That one is
                 // held.
  Nothing,
};

// What a thing is taken for, by all that the core's replay has it do. It is the same on both sides and at
// every tick, so that no difference in state can change a stand-in's shape.
enum class Guise : std::uint8_t { Unknown, Door, Corpse };

struct ObjectState {
  ObjectId id{};
  ObjectKind kind = ObjectKind::Creature;
  TableId table{};
  SetupId setup{};
  float scale = 1;
  Deck deck = Deck::Ground;
  Guise guise = Guise::Unknown;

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
  std::optional<std::uint32_t> queue_length;  // Where a State line shows that `queue` is not the side's own.
  PosedFrom source = PosedFrom::Core;
  FieldMask place_from_core = 0;  // Those of x, y, z and heading that its State line lacks.

  bool is_known() const { return source != PosedFrom::EarlierState && source != PosedFrom::Nothing; }
  bool is_guessed() const { return source == PosedFrom::LikeCore || source == PosedFrom::Cycles; }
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
