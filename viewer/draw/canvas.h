// A picture in memory to draw on.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace acreplay::viewer::inline draw {

struct PixelSize {
  int width = 1280, height = 720;
};

enum class Edges : std::uint8_t { Sharp, Smoothed };

// While it lives, the current context and ImGui draw here.
class Canvas {
 public:
  Canvas(PixelSize size, Edges edges);
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  void finish() const;  // Waits for the drawing.
  std::string png() const;

 private:
  std::vector<std::uint8_t> pixels() const;

  PixelSize size_;
  std::array<unsigned, 2> framebuffers_{};  // To draw in, and to resolve its samples into.
  std::array<unsigned, 3> renderbuffers_{};
};

}  // namespace acreplay::viewer::inline draw
