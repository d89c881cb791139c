// A show at the player's place: one view or two side by side, and the words that lie over them.
#pragma once

#include <glm/vec2.hpp>

#include <vector>

#include "viewer/figure/camera.h"
#include "viewer/figure/lettering.h"
#include "viewer/playback/player.h"

namespace acreplay::viewer::inline figure {

// One line on a dark ground.
struct Plate {
  Area area;
  TextLine line;
  std::optional<Colour> colour;  // In place of the emphasis.
};

class Stage {
 public:
  struct View {
    Area area;
    std::size_t side;
  };

  Stage(const Player& player, const Poser& poser, Area area);

  const Player& player() const { return player_; }
  Area area() const { return area_; }
  std::vector<View> views() const;
  const std::vector<PosedScene>& sides() const { return sides_; }
  const PosedScene& actual() const { return sides_.back(); }
  // The expected side, if it is laid over the actual one.
  const PosedScene* ghost() const;
  // The sides differ at this tick, or a check fails at it.
  bool is_wrong() const;

  Camera framed(float bearing_degrees) const;
  // The object that is drawn nearest to a point of the picture, if any is near.
  std::optional<ObjectId> object_at(glm::vec2 point, const Camera& camera) const;

 private:
  const Player& player_;
  Area area_;
  std::vector<PosedScene> sides_;
};

// None for a point behind the eye.
std::optional<glm::vec2> on_screen(Vec3 point, const Camera& camera, Area view);

// The captions, notices and labels. All lie within the stage, and no two overlap: what has no room is left
// out.
std::vector<Plate> plates_of(const Stage& stage, const Camera& camera);

}  // namespace acreplay::viewer::inline figure
