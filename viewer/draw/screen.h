// The whole of the window: the stage and the panels around it.
#pragma once

#include "viewer/draw/controls.h"
#include "viewer/draw/painter.h"

namespace acreplay::viewer::inline draw {

class Screen {
 public:
  // Borrows both.
  Screen(Controls& controls, const Poser& poser) : controls_(controls), poser_(poser) {}

  // One picture, of ImGui's display size. It also acts on the mouse.
  void draw(Painter& painter);

 private:
  void draw_stage(Painter& painter, Area area);

  Controls& controls_;
  const Poser& poser_;
  Vec3 target_offset_;  // From the followed object.
  Tick framed_row_ = 0;
};

}  // namespace acreplay::viewer::inline draw
