#include "viewer/figure/stage.h"

#include <algorithm>

#include "harness/engine/game_land.h"
#include "viewer/figure/land_sketch.h"

namespace acreplay::viewer::inline figure {

std::optional<glm::vec2> on_screen(Vec3 point, const Camera& camera, Area view) {
  const glm::vec4 seen = camera.view_projection(view.aspect()) * glm::vec4{camera.relative(point), 1};
  if (!(seen.w > 0)) return std::nullopt;
  return glm::vec2{view.x + (1 + seen.x / seen.w) / 2 * view.width,
                   view.y + (1 - seen.y / seen.w) / 2 * view.height};
}

Stage::Stage(const Player& player, const Poser& poser, Area area) : player_(player), area_(area) {
  const Instant instant{player.tick(), player.fraction(),
                        player.smooth ? Stepping::Smooth : Stepping::AsRetail};
  Show& show = player.show();
  for (Side& side : show.sides) {
    sides_.push_back(pose_side(side, instant, player.chosen, poser));
    if (show.land == nullptr) continue;
    sides_.back().sketch = show.table
                               ? sketch_transition(*show.table, instant.tick)
                               : sketch_moment(show.land->land(), side.at(instant.tick), player.chosen);
  }
}

const PosedScene* Stage::ghost() const {
  return sides_.size() == 2 && player_.layout == Layout::Ghost ? &sides_.front() : nullptr;
}

std::vector<Stage::View> Stage::views() const {
  if (sides_.size() == 1 || ghost() != nullptr) return {{area_, sides_.size() - 1}};
  const float half = std::floor(area_.width / 2);
  return {{{area_.x, area_.y, half, area_.height}, 0}, {{area_.x + half, area_.y, half, area_.height}, 1}};
}

bool Stage::is_wrong() const {
  const Show& show = player_.show();
  return show.difference_at(player_.tick()) != nullptr ||
         std::ranges::any_of(show.findings_at(player_.tick()), &Finding::fails);
}

Camera Stage::framed(float bearing_degrees) const {
  return framed_on(sides_, player_.chosen, bearing_degrees, views().front().area.aspect());
}

std::optional<ObjectId> Stage::object_at(glm::vec2 point, const Camera& camera) const {
  const View view = views().front().area.contains(point.x, point.y) ? views().front() : views().back();
  std::optional<ObjectId> nearest;
  float least = 80;
  for (const Actor& actor : sides_[view.side].actors) {
    const std::optional<glm::vec2> at = on_screen(actor.figure.in_world({0, 0, 1}), camera, view.area);
    if (const float away = at ? glm::distance(*at, point) : least; away < least) {
      least = away;
      nearest = actor.figure.id;
    }
  }
  return nearest;
}

}  // namespace acreplay::viewer::inline figure
