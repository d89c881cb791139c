// Dear ImGui and the scene renderer on the current GL context, and the colours and lettering that they share.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "viewer/draw/scene_renderer.h"
#include "viewer/figure/stage.h"

namespace acreplay::viewer::inline draw {

namespace ink {
inline constexpr ImU32 kText = IM_COL32(236, 239, 244, 255);
inline constexpr ImU32 kFaint = IM_COL32(160, 169, 184, 255);
inline constexpr ImU32 kBad = IM_COL32(255, 105, 97, 255);
inline constexpr ImU32 kGood = IM_COL32(130, 220, 140, 255);
inline constexpr ImU32 kWarning = IM_COL32(255, 205, 100, 255);
inline constexpr ImU32 kPanel = IM_COL32(24, 27, 33, 255);
inline constexpr ImU32 kPlate = IM_COL32(16, 18, 23, 190);
}  // namespace ink

class Painter {
 public:
  Painter();
  ~Painter();
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;

  SceneRenderer scene;

  // Between these two, draw scenes and make ImGui calls. ImGui must know the display's size by then.
  void begin_picture();
  void end_picture();

  // Its scenes, and over them its plates, behind all windows.
  void paint(const Stage& stage, const Camera& camera);
};

ImU32 ink_of(Colour colour);
ImU32 ink_of(Emphasis emphasis);

void draw_outline(ImVec2 from, ImVec2 to, ImU32 colour);

// Text in the current window. It is never taken as a format.
void write_line(std::string_view text, ImU32 colour = ink::kText);
void write_lines(std::span<const TextLine> lines);

// Goes on in the same line if something of that width has room there. False if it has not.
bool continue_line(float width);

// Opens a window that is fixed to the area. Close it with ImGui::End().
void begin_panel(const char* id, Area area);

}  // namespace acreplay::viewer::inline draw
