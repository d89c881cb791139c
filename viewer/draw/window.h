#pragma once

#include <memory>
#include <vector>

#include "viewer/draw/controls.h"
#include "viewer/draw/gl_context.h"
#include "viewer/draw/painter.h"

namespace acreplay::viewer::inline draw {

class Window {
 public:
  // Throws InputError, with what to do, if there is no display or no OpenGL 3.3.
  explicit Window(PixelSize size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  Painter& painter() { return *painter_; }

  // Until the user quits, or decides on the review.
  void run(Controls& controls, const Poser& poser);

 private:
  struct Keys {
    std::vector<Key> pressed;  // Since the last picture, so that none is lost while one is drawn.
    bool repeating = false;
  };

  void listen_to_keys();

  std::shared_ptr<GLFWwindow> window_;
  std::unique_ptr<Painter> painter_;
  Keys keys_;
};

}  // namespace acreplay::viewer::inline draw
