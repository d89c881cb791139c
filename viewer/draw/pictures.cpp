#include "viewer/draw/pictures.h"

#include <algorithm>

#include "viewer/draw/screen.h"
#include "viewer/figure/details.h"
#include "viewer/playback/highlights.h"

namespace acreplay::viewer::inline draw {
namespace {

void draw_framed(Painter& painter, const Player& player, const Poser& poser, Area area) {
  const Stage stage(player, poser, area);
  painter.paint(stage, stage.framed(best_bearing(stage.actual(), player.chosen)));
}

// The name, the verdict, and what each side is posed from.
class Heading {
 public:
  Heading(const Show& show, PixelSize picture) : width_(static_cast<float>(picture.width)) {
    std::vector<TextLine> lines = heading_of(show);
    for (const std::string& basis : show.bases()) lines.push_back({basis, Emphasis::Faint});
    rows_ = wrapped(lines, width_ - 8, static_cast<std::size_t>(picture.height / 70));
  }

  float height() const { return static_cast<float>(rows_.size()) * kLineHeight + 8; }

  void draw() const {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({0, 0}, {width_, height()}, ink::kPanel);
    float y = 5;
    for (const TextLine& row : rows_) {
      list.AddText({4, y}, ink_of(row.emphasis), row.text.c_str());
      y += kLineHeight;
    }
  }

 private:
  float width_;
  std::vector<TextLine> rows_;
};

}  // namespace

std::string picture_png(Painter& painter, const Player& player, const Poser& poser, PixelSize size) {
  const Canvas canvas(size, Edges::Smoothed);
  const Heading heading(player.show(), size);
  painter.begin_picture();
  heading.draw();
  draw_framed(painter, player, poser,
              {0, heading.height(), static_cast<float>(size.width),
               static_cast<float>(size.height) - heading.height()});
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
                              std::optional<ObjectId> only, std::optional<PixelSize> size) {
  constexpr PixelSize kUsualSheet{1440, 1080}, kSmallestView{190, 170};
  constexpr int kUsualTileHeight = 270, kMostRows = 6;
  const Show& show = player.show();
  const Heading heading(show, size.value_or(kUsualSheet));
  const auto top = static_cast<int>(heading.height());
  const int views = show.sides.size() == 2 && player.layout == Layout::SideBySide ? 2 : 1;
  const int width = size.value_or(kUsualSheet).width;
  const int columns = std::clamp(width / (views * kSmallestView.width), 1, 4 / views);
  const int most_rows =
      size ? std::clamp((size->height - top) / kSmallestView.height, 1, kMostRows) : kMostRows;
  const int most_tiles = columns * most_rows;
  const std::vector<Tick> ticks = highlights(show, static_cast<std::size_t>(most_tiles), only);
  const int rows = (static_cast<int>(ticks.size()) + columns - 1) / columns;
  const int height = size ? size->height : top + rows * kUsualTileHeight;
  const Canvas canvas({width, height}, Edges::Smoothed);
  const auto edge = [](int length, int part, int parts) {
    const int pixels = length * part / parts;
    return static_cast<float>(pixels);
  };
  painter.begin_picture();
  heading.draw();
  for (int i = 0; i < std::ssize(ticks); ++i) {
    const ImVec2 from{edge(width, i % columns, columns),
                      heading.height() + edge(height - top, i / columns, rows)},
        to{edge(width, i % columns + 1, columns),
           heading.height() + edge(height - top, i / columns + 1, rows)};
    draw_outline(from, to, ink::kPanel);
    player.seek(ticks[static_cast<std::size_t>(i)]);
    draw_framed(painter, player, poser, {from.x + 2, from.y + 2, to.x - from.x - 4, to.y - from.y - 4});
  }
  painter.end_picture();
  return canvas.png();
}

}  // namespace acreplay::viewer::inline draw
