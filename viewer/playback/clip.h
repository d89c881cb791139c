// Tells what an animation means, by finding the table entry that it is part of.
//
// The built-in figures are posed from that, and so from the animation and frame that the sequence is
// really on, never from the command that it should be playing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/motion_data.h"
#include "viewer/playback/moment.h"

namespace acreplay::viewer::inline playback {

enum class ClipKind : std::uint8_t { Cycle, Link, Action };

// One entry of a table, or one label.
struct Clip {
  ClipKind kind = ClipKind::Cycle;
  Motion style{};
  Motion from{};           // Of a link or action; None if it holds from anywhere.
  Motion to{};             // A cycle's own substate.
  std::string_view label;  // In place of the three above.
  bool reversed = false;   // It is played at a negative speed.

  friend bool operator==(const Clip&, const Clip&) = default;
};

struct ClipPlace {
  Clip clip;
  float progress = 0;  // From 0 at the entry's first frame to 1 at its last, whichever way it is played.
  float phase = 0;     // The same for a loop, in which 1 is the first frame again.
};

class ClipFinder {
 public:
  ClipFinder(const MotionLibrary& library, Numbering numbering) : library_(&library), numbering_(numbering) {}

  // None if the object's table does not use its animation.
  std::optional<ClipPlace> find(const ObjectState& object, double frame) const;
  std::optional<ClipPlace> find(const ObjectState& object) const {
    return find(object, object.playing.frame);
  }

  // "RunForward", or the value in hex.
  std::string name(Motion motion) const;
  // "Ready > Sitting", "TurnRight reversed", "SlashHigh".
  std::string describe(const Clip& clip) const;

  const MotionLibrary& library() const { return *library_; }

 private:
  // An animation's place in one entry.
  struct Use {
    Clip clip;
    FrameRange range;
    bool backwards;
    std::int64_t frames_before, frames_in_all;
  };
  using Uses = std::unordered_map<AnimId, std::vector<Use>>;

  const Uses& uses_in(TableId id) const;
  void add_uses(const Clip& clip, const MotionEntry& entry, Uses& uses) const;
  static int likelihood(const Use& use, const ObjectState& object);

  const MotionLibrary* library_;
  Numbering numbering_;
  mutable std::unordered_map<TableId, Uses> tables_;
};

}  // namespace acreplay::viewer::inline playback
