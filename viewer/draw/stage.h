// The scene with its labels and captions: one view, or two side by side.
#pragma once

#include <vector>

#include "viewer/draw/painter.h"
#include "viewer/playback/player.h"

namespace acreplay::viewer::inline draw {

// A show at the player's place.
class Stage {
 public:
  Stage(const Player& player, const Poser& poser, Area area);

  const Tableau& actual() const { return sides_.back(); }
  Camera framed(float bearing_degrees) const;
  void draw(Painter& painter, const Camera& camera) const;

  // The object that is drawn nearest to a point of the picture, if any is near.
  std::optional<ObjectId> object_at(ImVec2 point, const Camera& camera) const;

 private:
  bool is_split() const { return sides_.size() == 2 && player_.layout == Layout::SideBySide; }
  Area view_of(std::size_t side) const;
  void write_corners() const;

  const Player& player_;
  Area area_;
  std::vector<Tableau> sides_;
};

}  // namespace acreplay::viewer::inline draw
