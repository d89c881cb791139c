// Retail destroys an object 25 s after it has lost its cell, with no message. Which cells are loaded depends
// on game data and on a setting, so this counts only what is beyond the widest setting's reach.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "core/ids.h"

namespace acreplay::from_capture {

inline constexpr double kSecondsUntilForgotten = 25;

// Times are in seconds.
class OutOfView {
 public:
  explicit OutOfView(ObjectId player) : player_(player) {}

  // The player's own place goes here too.
  void place(ObjectId object, std::uint32_t cell, double now);
  // It is held by `parent`; or, with none, it is in a pack.
  void take_from_world(ObjectId object, ObjectId parent);
  void remove(ObjectId object) { take_from_world(object, ObjectId::None); }

  // The next that has been out of view for too long, if there is one.
  std::optional<ObjectId> overdue(double now) const;
  // What it holds, which is destroyed with it.
  std::vector<ObjectId> children_of(ObjectId parent) const;

 private:
  struct Whereabouts {
    std::optional<std::uint32_t> landblock;
    ObjectId parent{};
    std::optional<double> far_since;
  };

  void look_at(ObjectId object, Whereabouts& whereabouts, double now);

  ObjectId player_;
  std::optional<std::uint32_t> player_landblock_;
  std::map<ObjectId, Whereabouts> objects_;
  std::set<std::pair<double, ObjectId>> far_;         // Since when, and who.
  std::set<std::pair<ObjectId, ObjectId>> children_;  // Parent, and child.
};

}  // namespace acreplay::from_capture
