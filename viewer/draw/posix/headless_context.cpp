#include <epoxy/egl.h>

#include <array>

#include "decoders/io/input_error.h"
#include "viewer/draw/gl_context.h"

namespace acreplay::viewer::inline draw {
namespace {

InputError no_headless_gl(const std::string& problem) { return {"OpenGL", problem, kHowToGetOpenGl}; }

}  // namespace

const char* const kHowToGetOpenGl = "install Mesa: apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri";

std::shared_ptr<void> open_headless_context() {
  // libepoxy aborts on a call to what is not there.
  if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    throw no_headless_gl("there is no EGL that works without a display");
  }
  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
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
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCore33.data());
  if (context == EGL_NO_CONTEXT ||
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    eglTerminate(display);
    throw no_headless_gl("the driver does not offer version 3.3");
  }
  return {context, [display](EGLContext done) {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display, done);
            eglTerminate(display);
          }};
}

}  // namespace acreplay::viewer::inline draw
