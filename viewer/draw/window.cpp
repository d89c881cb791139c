#include "viewer/draw/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <utility>

#include "decoders/io/text.h"
#include "viewer/draw/screen.h"

namespace acreplay::viewer::inline draw {
namespace {

std::optional<Key> special_key(int key, int modifiers) {
  const bool shift = (modifiers & GLFW_MOD_SHIFT) != 0;
  switch (key) {
    case GLFW_KEY_LEFT: return shift ? Key::ShiftLeft : Key::Left;
    case GLFW_KEY_RIGHT: return shift ? Key::ShiftRight : Key::Right;
    case GLFW_KEY_UP: return Key::Up;
    case GLFW_KEY_DOWN: return Key::Down;
    case GLFW_KEY_HOME: return Key::Home;
    case GLFW_KEY_END: return Key::End;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return Key::Enter;
    case GLFW_KEY_ESCAPE: return Key::Escape;
    default: return std::nullopt;
  }
}

}  // namespace

Window::Window(PixelSize size) : window_(open_gl_window(size, Visibility::Shown)) {
  glfwSetWindowSizeLimits(window_.get(), 320, 240, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSwapInterval(1);
  painter_ = std::make_unique<Painter>();
  listen_to_keys();
  ImGui_ImplGlfw_InitForOpenGL(window_.get(), true);  // Its callbacks pass each event on to ours.
}

Window::~Window() { ImGui_ImplGlfw_Shutdown(); }

// Letters come as typed, so that they are the same on any keyboard. They do not repeat: a held R must not
// reject one case after another.
void Window::listen_to_keys() {
  glfwSetWindowUserPointer(window_.get(), &keys_);
  glfwSetKeyCallback(
      window_.get(), [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
        Keys& keys = *static_cast<Keys*>(glfwGetWindowUserPointer(window));
        keys.repeating = action == GLFW_REPEAT;
        if (const auto special = special_key(key, modifiers); special && action != GLFW_RELEASE)
          keys.pressed.push_back(*special);
      });
  glfwSetCharCallback(window_.get(), [](GLFWwindow* window, unsigned letter) {
    Keys& keys = *static_cast<Keys*>(glfwGetWindowUserPointer(window));
    if (letter < 0x80 && !keys.repeating)
      keys.pressed.push_back(static_cast<Key>(lower(static_cast<char>(letter))));
  });
}

void Window::run(Controls& controls, const Poser& poser) {
  constexpr int kPicturesToSettle = 4;  // ImGui takes a few to act on one event.
  constexpr double kLongestStepSeconds = 0.25;
  Screen screen(controls, poser);
  std::string title;
  int pictures_owed = kPicturesToSettle;
  // A key that was pressed for the last case must not decide this one.
  glfwPollEvents();
  keys_.pressed.clear();
  for (double then = glfwGetTime(); !controls.is_done();) {
    if (controls.player.is_playing() || ImGui::IsAnyItemActive() || --pictures_owed > 0) {
      glfwWaitEventsTimeout(0.002);
    } else {
      glfwWaitEvents();
      pictures_owed = kPicturesToSettle;
    }
    const double now = glfwGetTime();
    controls.player.pass(std::min(now - std::exchange(then, now), kLongestStepSeconds));
    if (!keys_.pressed.empty() || controls.player.is_playing() || ImGui::IsAnyMouseDown())
      pictures_owed = kPicturesToSettle;
    for (const Key key : std::exchange(keys_.pressed, {})) controls.press(key);
    controls.quit = controls.quit || glfwWindowShouldClose(window_.get()) != 0;
    ImGui_ImplGlfw_NewFrame();
    screen.draw(*painter_);
    glfwSwapBuffers(window_.get());
    if (title != controls.title()) glfwSetWindowTitle(window_.get(), (title = controls.title()).c_str());
  }
}

}  // namespace acreplay::viewer::inline draw
