#include "viewer/draw/screen.h"

#include <algorithm>
#include <utility>

#include "viewer/draw/panels.h"

namespace acreplay::viewer::inline draw {
namespace {

void obey_mouse(Controls& controls, const Stage& stage) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) return;
  constexpr float kDegreesPerPixel = 0.4F;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    controls.camera.orbit(io.MouseDelta.x * kDegreesPerPixel, io.MouseDelta.y * kDegreesPerPixel);
  }
  controls.camera.zoom(std::pow(0.88F, io.MouseWheel));
  const ImVec2 dragged = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && dragged.x == 0 && dragged.y == 0) {
    if (const auto object = stage.object_at({io.MousePos.x, io.MousePos.y}, controls.camera))
      controls.choose(*object);
  }
}

}  // namespace

void Screen::draw_stage(Painter& painter, Area area) {
  const Stage stage(controls_.player, poser_, area);
  const Actor* chosen = stage.actual().find(controls_.player.chosen);
  Camera& camera = controls_.camera;
  // Each row of a table is somewhere else.
  const bool is_new_row = controls_.player.show().table &&
                          std::exchange(framed_row_, controls_.player.tick()) != controls_.player.tick();
  if (controls_.wants_framing || is_new_row) {
    camera = stage.framed(best_bearing(stage.actual(), controls_.player.chosen));
    camera.zoom(1.15F);
    // An object that has yet to appear is framed when it does.
    controls_.wants_framing = chosen == nullptr && !controls_.player.show().table;
    if (chosen != nullptr) target_offset_ = camera.target - chosen->figure.frame.origin;
  }
  if (controls_.follows && chosen != nullptr) {
    camera.target = chosen->figure.frame.origin + target_offset_;
    camera.ground_z = chosen->figure.ground_z;
  }
  obey_mouse(controls_, stage);
  painter.paint(stage, camera);
}

void Screen::draw(Painter& painter) {
  painter.begin_picture();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float top = draw_heading(controls_, size), left = std::min(190.0F, std::floor(size.x / 5)),
              right = std::floor(size.x * 0.27F);
  const float bottom = std::max(110.0F, std::floor(size.y * 0.25F) - 15),
              middle = std::max(1.0F, size.y - top - bottom);
  const float review = controls_.review != nullptr ? std::floor(middle * 0.55F) : 0;
  const Area stage{left, top, std::max(2.0F, size.x - left - right), middle};
  // The timeline goes first, so that all else shows the tick to which it was dragged.
  draw_timeline(controls_, {0, top + middle, size.x, bottom});
  draw_object_list(controls_, {0, top, left, middle});
  if (controls_.review != nullptr) draw_review(controls_, {size.x - right, top, right, review});
  draw_details(controls_, {size.x - right, top + review, right, middle - review});
  draw_stage(painter, stage);
  if (controls_.shows_keys) draw_key_list({0, 0, size.x, size.y});
  painter.end_picture();
}

}  // namespace acreplay::viewer::inline draw
