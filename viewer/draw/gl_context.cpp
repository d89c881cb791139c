#include "viewer/draw/gl_context.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "decoders/io/input_error.h"

namespace acreplay::viewer::inline draw {
namespace {

std::string glfw_complaint() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

}  // namespace

std::shared_ptr<GLFWwindow> open_gl_window(PixelSize size, Visibility visibility) {
  if (glfwInit() == GLFW_FALSE) {
    throw InputError("", "no window can be opened (" + glfw_complaint() + ")",
                     visibility == Visibility::Hidden
                         ? "run this on a desktop"
                         : "run this on a desktop, or write a picture with --png or --sheet");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, visibility == Visibility::Shown ? GLFW_TRUE : GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(size.width, size.height, "acreplay", nullptr, nullptr);
  if (window == nullptr)
    throw InputError("OpenGL", "version 3.3 is not to be had (" + glfw_complaint() + ")", kHowToGetOpenGl);
  glfwMakeContextCurrent(window);
  return {window, [](GLFWwindow* done) {
            glfwDestroyWindow(done);
            glfwTerminate();
          }};
}

}  // namespace acreplay::viewer::inline draw
