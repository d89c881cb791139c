// The two ways to an OpenGL 3.3 core context. Each throws InputError, with what to do, if there is none.
#pragma once

#include <cstdint>
#include <memory>

#include "viewer/draw/canvas.h"

struct GLFWwindow;

namespace acreplay::viewer::inline draw {

enum class Visibility : std::uint8_t { Shown, Hidden };
std::shared_ptr<GLFWwindow> open_gl_window(PixelSize size, Visibility visibility);

// One that shows nothing on a screen. It is current while the result lives.
[[nodiscard]] std::shared_ptr<void> open_headless_context();

extern const char* const kHowToGetOpenGl;

}  // namespace acreplay::viewer::inline draw
