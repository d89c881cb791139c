#include "viewer/draw/stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/engine/game_land.h"
#include "viewer/figure/land_sketch.h"

namespace acreplay::viewer::inline draw {
namespace {

std::optional<ImVec2> on_screen(Vec3 point, const Camera& camera, Area view) {
  const glm::vec4 seen = camera.view_projection(view.aspect()) * glm::vec4{camera.relative(point), 1};
  if (!(seen.w > 0)) return std::nullopt;
  return ImVec2{view.x + (1 + seen.x / seen.w) / 2 * view.width,
                view.y + (1 - seen.y / seen.w) / 2 * view.height};
}

Vec3 top_of(const Figure& figure) {
  float top = 0.6F;
  for (const Part& part : figure.parts) {
    for (const glm::vec3 corner : outline_of(part)) top = std::max(top, corner.z);
  }
  return figure.in_world({0, 0, top + 0.05F});
}

bool overlap(Area a, Area b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// Moves the label up or down until it is clear. False if there is no room.
bool find_room(Area& label, const std::vector<Area>& taken, Area view) {
  label.x = std::max(view.x, std::min(label.x, view.x + view.width - label.width));
  const float wanted = std::max(label.y, view.y + kLineHeight + 2);
  for (const float lines : {0.0F, -1.0F, -2.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
    label.y = wanted + lines * (kLineHeight + 1);
    if (label.y > view.y + kLineHeight &&
        std::ranges::none_of(taken, [&](Area other) { return overlap(label, other); })) {
      return true;
    }
  }
  return false;
}

// The nearest come first, and so get the best places.
void write_labels(const Tableau& tableau, const Camera& camera, Area view, ObjectId chosen) {
  const bool is_roomy = view.height > 400;
  std::vector<Area> taken;
  for (const Actor& actor : tableau.actors) {
    if (distance(actor.figure.frame.origin, camera.target) > 10 + camera.distance) continue;
    const std::optional<ImVec2> at = on_screen(top_of(actor.figure), camera, view);
    if (!at || at->x < view.x || at->x > view.x + view.width || at->y > view.y + view.height) continue;
    const bool with_guid =
        is_roomy && (actor.doing.empty() || tableau.actors.size() <= 6 || actor.figure.id == chosen);
    if (!with_guid && actor.doing.empty()) continue;
    std::string text = with_guid ? guid_text(actor.figure.id) : "";
    if (!actor.doing.empty()) text = fitted(text + (with_guid ? " " : "") + actor.doing, view.width - 6);
    const float width = static_cast<float>(text.size()) * kLetterWidth + 6;
    Area label{at->x - width / 2, at->y - kLineHeight, width, kLineHeight};
    if (!find_room(label, taken, view)) continue;
    taken.push_back(label);
    const bool is_known = actor.source != PosedFrom::Nothing && actor.source != PosedFrom::EarlierState;
    write_plate({label.x, label.y}, {0, 0}, text, is_known ? ink_of(actor.colour) : ink::kWarning);
  }
}

// In a small picture it would hide the rest.
void write_legend(const Sketch& sketch, Area area) {
  if (area.height < 400) return;
  float y = area.y + area.height - kLineHeight * static_cast<float>(sketch.legend.size());
  for (const auto& [colour, text] : sketch.legend) {
    write_plate({area.x, y}, {0, 0}, fitted(text, area.width), ink_of(colour));
    y += kLineHeight;
  }
}

std::string stand_in_notice(const Tableau& tableau) {
  const auto stand_ins =
      std::ranges::count_if(tableau.actors, [](const Actor& actor) { return actor.figure.is_stand_in; });
  if (stand_ins == 0) return {};
  return stand_ins == std::ssize(tableau.actors) ? "stand-in" : "some stand-ins";
}

}  // namespace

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

Area Stage::view_of(std::size_t side) const {
  if (!is_split()) return area_;
  const float half = std::floor(area_.width / 2);
  return {area_.x + static_cast<float>(side) * half, area_.y, half, area_.height};
}

Camera Stage::framed(float bearing_degrees) const {
  return framed_on(sides_, player_.chosen, bearing_degrees, view_of(0).aspect());
}

void Stage::write_corners() const {
  Show& show = player_.show();
  const Tick tick = player_.tick();
  const float right = area_.x + area_.width, bottom = area_.y + area_.height;
  const bool differs = show.difference_at(tick) != nullptr;
  if (differs) {
    draw_outline({area_.x + 2, area_.y + 2}, {right - 2, bottom - 2}, ink::kBad);
  }
  std::string moment = show.table ? show.table->table.rows[tick].name
                                  : fmt::format("tick {}  {:.2f} s", tick, show.actual().seconds_at(tick));
  if (const ObjectState* chosen = show.actual().at(tick).find(player_.chosen);
      chosen != nullptr && chosen->cell != CellId::None)
    moment += fmt::format("  cell {:08X}", raw(chosen->cell));
  write_plate({area_.x, area_.y}, {0, 0}, fitted(moment + (differs ? "  DIFFERS" : ""), area_.width),
              differs ? ink::kBad : ink::kText);
  if (show.table) return write_legend(actual().sketch, area_);
  const std::string notice = stand_in_notice(actual());
  write_plate({right, bottom}, {1, 1}, notice, ink::kFaint);
  if (const Caption* caption = show.caption_at(tick)) {
    const float room = area_.width - static_cast<float>(notice.size() + 2) * kLetterWidth;
    write_plate({area_.x, bottom}, {0, 1}, fitted(caption->text, room), ink::kText);
  }
  if (actual().actors.empty()) {
    write_plate(
        {area_.x + area_.width / 2, area_.y + area_.height / 2}, {0.5F, 0.5F},
        show.actual().at(tick).objects.empty() ? "nothing is in the world" : "hidden, as in a teleport",
        ink::kFaint);
  }
}

void Stage::draw(Painter& painter, const Camera& camera) const {
  const bool has_ghost = sides_.size() == 2 && !is_split();
  for (std::size_t side = has_ghost ? 1 : 0; side < sides_.size(); ++side) {
    const Area view = view_of(side);
    painter.scene.draw(view, camera, sides_[side], has_ghost ? &sides_.front() : nullptr);
    write_labels(sides_[side], camera, view, player_.chosen);
    write_plate({view.x + view.width, view.y}, {1, 0},
                has_ghost ? "ghost: expected" : player_.show().sides[side].role, ink::kText);
    if (is_split() && side == 1) {
      ImGui::GetBackgroundDrawList()->AddLine({view.x, view.y}, {view.x, view.y + view.height}, ink::kPlate);
    }
  }
  if (const Actor* ghost = has_ghost ? sides_.front().find(player_.chosen) : nullptr) {
    write_plate({area_.x + area_.width, area_.y + kLineHeight}, {1, 0}, ghost->doing,
                IM_COL32(150, 255, 255, 255));
  }
  write_corners();
}

std::optional<ObjectId> Stage::object_at(ImVec2 point, const Camera& camera) const {
  const Area view = view_of(0).contains(point.x, point.y) ? view_of(0) : view_of(1);
  std::optional<ObjectId> nearest;
  float least = 80;
  for (const Actor& actor : actual().actors) {
    const std::optional<ImVec2> at = on_screen(actor.figure.in_world({0, 0, 1}), camera, view);
    if (const float away = at ? std::hypot(at->x - point.x, at->y - point.y) : least; away < least) {
      least = away;
      nearest = actor.figure.id;
    }
  }
  return nearest;
}

}  // namespace acreplay::viewer::inline draw
