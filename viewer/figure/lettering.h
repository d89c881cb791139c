// Text in the viewer's font, which is of fixed width, and the room that it takes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/playback/text_line.h"

namespace acreplay::viewer::inline figure {

inline constexpr float kLetterWidth = 7, kLineHeight = 15;

// In pixels, from the top left.
struct Area {
  float x = 0, y = 0, width = 0, height = 0;

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  float aspect() const { return width / height; }
  bool contains(float px, float py) const { return px >= x && px < right() && py >= y && py < bottom(); }
  bool overlaps(Area other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
};

// Printable, and cut to that width with "..".
std::string fitted(std::string_view text, float width);

// Broken between words. With too few rows, the longest lines are cut short first, and then the last go.
std::vector<TextLine> wrapped(std::span<const TextLine> lines, float width, std::size_t most_rows);

}  // namespace acreplay::viewer::inline figure
