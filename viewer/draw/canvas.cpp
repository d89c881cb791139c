#include "viewer/draw/canvas.h"

#include <epoxy/gl.h>
#include <imgui.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "decoders/io/input_error.h"

namespace acreplay::viewer::inline draw {
namespace {

void attach_storage(GLuint renderbuffer, GLenum attachment, GLenum format, int samples, PixelSize size) {
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

}  // namespace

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
