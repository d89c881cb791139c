#include "viewer/draw/painter.h"

#include <fmt/format.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>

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

ImU32 ink_of(Colour colour) {
  const Colour light = glm::mix(colour, Colour{1}, 0.4F);
  return ImColor(light.r, light.g, light.b);
}

std::string guid_text(ObjectId id) { return fmt::format("{:08X}", raw(id)); }

std::string fitted(std::string_view text, float width) {
  const auto letters = static_cast<std::size_t>(std::max(2.0F, width / kLetterWidth));
  std::string shown = printable(text.substr(0, 4 * letters + 4));
  if (shown.size() <= letters) return shown;
  std::size_t end = letters - 2;
  while (end > 0 && (static_cast<unsigned char>(shown[end]) & 0xC0) == 0x80) --end;
  return shown.substr(0, end) + "..";
}

void write_plate(ImVec2 at, ImVec2 pivot, const std::string& text, ImU32 colour) {
  if (text.empty()) return;
  const ImVec2 size{ImGui::CalcTextSize(text.c_str()).x + 6, kLineHeight};
  const ImVec2 corner{std::floor(at.x - pivot.x * size.x), std::floor(at.y - pivot.y * size.y)};
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ink::kPlate);
  list.AddText({corner.x + 3, corner.y + 1}, colour, text.c_str());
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

void begin_panel(const char* id, Area area) {
  ImGui::SetNextWindowPos({area.x, area.y});
  ImGui::SetNextWindowSize({area.width, area.height});
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoNav);
}

}  // namespace acreplay::viewer::inline draw
