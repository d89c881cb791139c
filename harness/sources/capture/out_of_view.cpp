#include "harness/sources/capture/out_of_view.h"

#include <cstdlib>
#include <utility>

namespace acreplay::from_capture {
namespace {

bool are_out_of_sight(std::uint32_t a, std::uint32_t b) {
  constexpr int kWidestReach = 25;  // Landblocks.
  const auto apart = [&](int shift) {
    return std::abs(static_cast<int>(a >> shift & 0xFF) - static_cast<int>(b >> shift & 0xFF));
  };
  return apart(8) > kWidestReach || apart(0) > kWidestReach;
}

}  // namespace

void OutOfView::place(ObjectId object, std::uint32_t cell, double now) {
  if (cell == 0) return;
  const std::uint32_t landblock = cell >> 16;
  if (object == player_) {
    if (std::exchange(player_landblock_, landblock) == landblock) return;
    for (auto& [id, whereabouts] : objects_) look_at(id, whereabouts, now);
    return;
  }
  Whereabouts& whereabouts = objects_[object];
  children_.erase({std::exchange(whereabouts.parent, ObjectId::None), object});
  whereabouts.landblock = landblock;
  look_at(object, whereabouts, now);
}

// Rule: forgotten-out-of-view
void OutOfView::look_at(ObjectId object, Whereabouts& whereabouts, double now) {
  const bool is_far = whereabouts.landblock && player_landblock_ &&
                      are_out_of_sight(*whereabouts.landblock, *player_landblock_);
  if (is_far == whereabouts.far_since.has_value()) return;
  if (is_far) {
    far_.emplace(now, object);
    whereabouts.far_since = now;
  } else {
    far_.erase({*std::exchange(whereabouts.far_since, std::nullopt), object});
  }
}

void OutOfView::take_from_world(ObjectId object, ObjectId parent) {
  if (const auto old = objects_.extract(object)) {
    children_.erase({old.mapped().parent, object});
    if (old.mapped().far_since) far_.erase({*old.mapped().far_since, object});
  }
  if (parent == ObjectId::None || object == player_) return;
  objects_[object].parent = parent;
  children_.emplace(parent, object);
}

std::optional<ObjectId> OutOfView::overdue(double now) const {
  const bool is_due = !far_.empty() && now - far_.begin()->first >= kSecondsUntilForgotten;
  return is_due ? std::optional(far_.begin()->second) : std::nullopt;
}

std::vector<ObjectId> OutOfView::children_of(ObjectId parent) const {
  std::vector<ObjectId> children;
  for (auto pair = children_.lower_bound({parent, ObjectId::None});
       pair != children_.end() && pair->first == parent; ++pair)
    children.push_back(pair->second);
  return children;
}

}  // namespace acreplay::from_capture
