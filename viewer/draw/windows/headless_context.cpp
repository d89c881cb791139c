#include "viewer/draw/gl_context.h"

namespace acreplay::viewer::inline draw {

const char* const kHowToGetOpenGl =
    "install the graphics card's own driver; with no card, put Mesa's opengl32.dll beside "
    "acreplay-viewer.exe";

// Windows has no context without a window.
std::shared_ptr<void> open_headless_context() { return open_gl_window({320, 240}, Visibility::Hidden); }

}  // namespace acreplay::viewer::inline draw
