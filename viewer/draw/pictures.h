// PNG files of a show. The same show gives the same bytes on one driver.
#pragma once

#include <string>

#include "viewer/draw/canvas.h"
#include "viewer/draw/painter.h"
#include "viewer/playback/player.h"

namespace acreplay::viewer::inline draw {

// The player's tick, framed on the chosen object and those about it.
std::string picture_png(Painter& painter, const Player& player, const Poser& poser, PixelSize size);

// The same with the panels and the timeline, as the window shows it.
std::string screen_png(Painter& painter, Player& player, const Poser& poser, PixelSize size);

// The whole show, in its most telling ticks. With `only`, those of that object. With a size, it has as
// many as fit; without one, it is as tall as they need.
std::string contact_sheet_png(Painter& painter, Player player, const Poser& poser,
                              std::optional<ObjectId> only, std::optional<PixelSize> size = std::nullopt);

}  // namespace acreplay::viewer::inline draw
