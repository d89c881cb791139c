#include "viewer/draw/pictures.h"

#include "viewer/draw/screen.h"
#include "viewer/draw/stage.h"
#include "viewer/playback/highlights.h"

namespace acreplay::viewer::inline draw {
namespace {

void draw_framed(Painter& painter, const Player& player, const Poser& poser, Area area) {
  const Stage stage(player, poser, area);
  stage.draw(painter, stage.framed(best_bearing(stage.actual(), player.chosen)));
}

// The name, the verdict, and what each side is posed from.
std::vector<std::string> heading_lines(const Show& show) {
  std::vector<std::string> lines = show.bases();
  lines.insert(lines.begin(), show.name + "   " + show.verdict);
  return lines;
}

float heading_height(const Show& show) {
  return static_cast<float>(heading_lines(show).size()) * kLineHeight + 8;
}

void write_heading(const Show& show, float width) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({0, 0}, {width, heading_height(show)}, ink::kPanel);
  float y = 5;
  for (const std::string& line : heading_lines(show)) {
    list.AddText({4, y}, y == 5 ? ink::kText : ink::kFaint, fitted(line, width - 8).c_str());
    y += kLineHeight;
  }
}

}  // namespace

std::string picture_png(Painter& painter, const Player& player, const Poser& poser, PixelSize size) {
  const Canvas canvas(size, Edges::Smoothed);
  const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
  const float top = heading_height(player.show());
  painter.begin_picture();
  write_heading(player.show(), width);
  draw_framed(painter, player, poser, {0, top, width, height - top});
  painter.end_picture();
  return canvas.png();
}

std::string screen_png(Painter& painter, Player& player, const Poser& poser, PixelSize size) {
  const Canvas canvas(size, Edges::Smoothed);
  Controls controls{player};
  Screen screen(controls, poser);
  // ImGui lays a window out by what it held in the picture before.
  screen.draw(painter);
  screen.draw(painter);
  return canvas.png();
}

std::string contact_sheet_png(Painter& painter, Player player, const Poser& poser,
                              std::optional<ObjectId> only) {
  constexpr float kWidth = 1440, kTileHeight = 270;
  const Show& show = player.show();
  const std::size_t columns = show.sides.size() == 2 && player.layout == Layout::SideBySide ? 2 : 4;
  const std::vector<Tick> ticks = highlights(show, columns == 2 ? 12 : 24, only);
  const std::size_t rows = (ticks.size() + columns - 1) / columns;
  const float top = heading_height(show), tile_width = kWidth / static_cast<float>(columns);
  const Canvas canvas(
      {static_cast<int>(kWidth), static_cast<int>(top + static_cast<float>(rows) * kTileHeight)},
      Edges::Smoothed);
  painter.begin_picture();
  write_heading(show, kWidth);
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    const std::size_t row = i / columns;
    const Area tile{static_cast<float>(i % columns) * tile_width, top + static_cast<float>(row) * kTileHeight,
                    tile_width, kTileHeight};
    draw_outline({tile.x, tile.y}, {tile.x + tile.width, tile.y + tile.height}, ink::kPanel);
    player.seek(ticks[i]);
    draw_framed(painter, player, poser, {tile.x + 2, tile.y + 2, tile.width - 4, tile.height - 4});
  }
  painter.end_picture();
  return canvas.png();
}

}  // namespace acreplay::viewer::inline draw
