#pragma once

#include <optional>
#include <vector>

#include "../physics_state.h"

namespace acreplay::collision {

enum class TransitionResult : std::uint8_t {
  Ok,
  Fails,  // The object only turns.
  Lost,   // It ends where the land has no cell.
};

// An object after one transition. Only Ok has more than the result.
struct TransitionEnd {
  TransitionResult result = TransitionResult::Fails;
  CellId cell{};
  Vec3 origin;  // Measured from the cell's landblock.
  float heading = 0;
  Contacts contacts;
  std::optional<Vec3> hit_normal;
  Vec3 velocity;
  bool hit_environment = false;
  std::vector<ObjectId> touched;
  std::vector<CellId> cells;  // The last cell list that was made.
};

}  // namespace acreplay::collision
