// The windows around the stage. Each draws itself, and acts on the mouse.
#pragma once

#include "viewer/draw/controls.h"
#include "viewer/draw/painter.h"

namespace acreplay::viewer::inline draw {

// Returns its height.
float draw_heading(const Controls& controls, ImVec2 window);
void draw_object_list(Controls& controls, Area area);
// The chosen object's state and queue, and its calls of the present tick.
void draw_details(const Controls& controls, Area area);
void draw_review(Controls& controls, Area area);
void draw_timeline(Controls& controls, Area area);
void draw_key_list(Area over);

}  // namespace acreplay::viewer::inline draw
