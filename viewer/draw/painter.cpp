#include "viewer/draw/painter.h"

#include <imgui_impl_opengl3.h>

#include <array>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "viewer/draw/gl_context.h"

namespace acreplay::viewer::inline draw {

Painter::Painter() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = 0;
  style.FrameRounding = 2;
  style.ItemSpacing = {6, 3};
  style.Colors[ImGuiCol_WindowBg] = ImColor(ink::kPanel);
  if (ImGui_ImplOpenGL3_Init("#version 330 core")) return;
  ImGui::DestroyContext();
  throw InputError("OpenGL", "its library cannot be loaded", kHowToGetOpenGl);
}

Painter::~Painter() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Painter::begin_picture() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  scene.begin(ImGui::GetIO().DisplaySize.y, ImGui::GetIO().DisplayFramebufferScale.y);
}

void Painter::end_picture() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Painter::paint(const Stage& stage, const Camera& camera) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Area whole = stage.area();
  for (const auto& [area, side] : stage.views()) {
    scene.draw(area, camera, stage.sides()[side], stage.ghost());
    if (area.x > whole.x) list.AddLine({area.x, area.y}, {area.x, area.bottom()}, ink::kPlate);
  }
  if (stage.is_wrong()) draw_outline({whole.x, whole.y}, {whole.right(), whole.bottom()}, ink::kBad);
  for (const auto& [area, line, colour] : plates_of(stage, camera)) {
    list.AddRectFilled({area.x, area.y}, {area.right(), area.bottom()}, ink::kPlate);
    list.AddText({area.x + 3, area.y + 1}, colour ? ink_of(*colour) : ink_of(line.emphasis),
                 line.text.c_str());
  }
}

ImU32 ink_of(Colour colour) {
  const Colour light = glm::mix(colour, Colour{1}, 0.4F);
  return ImColor(light.r, light.g, light.b);
}

ImU32 ink_of(Emphasis emphasis) {
  constexpr std::array kInks{ink::kText, ink::kFaint, ink::kWarning, ink::kBad};
  return kInks[raw(emphasis)];
}

// The order of AddRect()'s arguments differs between versions of ImGui.
void draw_outline(ImVec2 from, ImVec2 to, ImU32 colour) {
  const float left = from.x + 0.5F, top = from.y + 0.5F, right = to.x - 0.5F, bottom = to.y - 0.5F;
  ImGui::GetBackgroundDrawList()->AddQuad({left, top}, {right, top}, {right, bottom}, {left, bottom}, colour,
                                          3);
}

void write_line(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(printable(text).c_str());
  ImGui::PopStyleColor();
}

void write_lines(std::span<const TextLine> lines) {
  for (const TextLine& line : lines) write_line(line.text, ink_of(line.emphasis));
}

bool continue_line(float width) {
  const float edge = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const bool has_room = ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= edge;
  if (has_room) ImGui::SameLine();
  return has_room;
}

void begin_panel(const char* id, Area area) {
  ImGui::SetNextWindowPos({area.x, area.y});
  ImGui::SetNextWindowSize({area.width, area.height});
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoNav);
}

}  // namespace acreplay::viewer::inline draw
