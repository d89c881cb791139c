#include "viewer/draw/canvas.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <imgui.h>
#include <stb_image_write.h>

#include "decoders/io/input_error.h"

namespace acreplay::viewer::inline draw {
namespace {

InputError no_headless_gl(const std::string& problem) {
  return {"OpenGL", problem, "install Mesa: apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"};
}

void attach_storage(GLuint renderbuffer, GLenum attachment, GLenum format, int samples, PixelSize size) {
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

}  // namespace

HeadlessContext::HeadlessContext() {
  // libepoxy aborts on a call to what is not there.
  if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    throw no_headless_gl("there is no EGL that works without a display");
  }
  display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (display_ == EGL_NO_DISPLAY || eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) {
    throw no_headless_gl("EGL has no driver");
  }
  constexpr std::array<EGLint, 7> kCore33{EGL_CONTEXT_MAJOR_VERSION,
                                          3,
                                          EGL_CONTEXT_MINOR_VERSION,
                                          3,
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCore33.data());
  if (context_ == EGL_NO_CONTEXT ||
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    eglTerminate(display_);
    throw no_headless_gl("the driver does not offer version 3.3");
  }
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
  eglTerminate(display_);
}

Canvas::Canvas(PixelSize size, Edges edges) : size_(size) {
  const int samples = edges == Edges::Smoothed ? 4 : 0;
  glGenFramebuffers(2, framebuffers_.data());
  glGenRenderbuffers(3, renderbuffers_.data());
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[1]);
  attach_storage(renderbuffers_[2], GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, size);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
  attach_storage(renderbuffers_[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, size);
  attach_storage(renderbuffers_[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, size);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw InputError("OpenGL", "the driver cannot make a picture of this size", "give a smaller --size");
  }
  ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  ImGui::GetIO().DisplayFramebufferScale = {1, 1};
}

Canvas::~Canvas() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(2, framebuffers_.data());
  glDeleteRenderbuffers(3, renderbuffers_.data());
}

void Canvas::finish() const { glFinish(); }

// Turned over on the way, since GL has the lowest row first.
std::vector<std::uint8_t> Canvas::pixels() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[1]);
  glBlitFramebuffer(0, 0, size_.width, size_.height, 0, size_.height, size_.width, 0, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[1]);
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(size_.width) *
                                  static_cast<std::size_t>(size_.height) * 3);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
  return bytes;
}

std::string Canvas::png() const {
  std::string file;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  if (stbi_write_png_to_func(append, &file, size_.width, size_.height, 3, pixels().data(), 0) == 0)
    throw std::bad_alloc();
  return file;
}

}  // namespace acreplay::viewer::inline draw
