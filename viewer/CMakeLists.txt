# The viewer is optional: without its libraries, everything else builds and `acreplay view` says what to install.
acreplay_find(glfw OPTIONAL HEADERS GLFW/glfw3.h FILES glfw glfw3 glfw3dll)
acreplay_find(epoxy OPTIONAL HEADERS epoxy/gl.h FILES epoxy)
acreplay_find(imgui OPTIONAL HEADERS imgui.h imgui_impl_glfw.h FILES imgui)
acreplay_find(glm OPTIONAL HEADERS glm/glm.hpp)
acreplay_find(stb OPTIONAL HEADERS stb_image_write.h)
set(missing "")
foreach(library glfw epoxy imgui glm stb)
  if(NOT TARGET outside::${library})
    list(APPEND missing ${library})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "The viewer is not built, for want of ${missing}. On Debian: ci/setup viewer")
  return()
endif()

# Debian's ImGui leaves its fonts to this library. Others have that code inside.
find_library(stb_fonts_LIBRARY stb)
if(stb_fonts_LIBRARY)
  target_link_libraries(outside::imgui INTERFACE ${stb_fonts_LIBRARY})
endif()

# What is shown, with no GL in it: the replay in time, and the posed figures.
file(GLOB model CONFIGURE_DEPENDS playback/*.cpp figure/*.cpp)
add_library(acreplay_viewer_model STATIC)
acreplay_sources(acreplay_viewer_model ${model})
acreplay_embed(acreplay_viewer_model figure/postures.txt)
target_link_libraries(acreplay_viewer_model PUBLIC acreplay::harness outside::glm)

acreplay_scan(drawing draw/*.cpp signoff/*.cpp)
add_library(acreplay_viewer STATIC)
acreplay_sources(acreplay_viewer ${drawing})
acreplay_enforce_layer(acreplay_viewer viewer)
target_link_libraries(acreplay_viewer PUBLIC acreplay_viewer_model acreplay::reports outside::imgui
                      PRIVATE outside::stb outside::glfw outside::epoxy ${CMAKE_DL_LIBS})

# The program that `acreplay view` starts. It shares that command's options and console.
acreplay_program(acreplay-viewer ${PROJECT_SOURCE_DIR}/cli/view/main.cpp)
target_link_libraries(acreplay-viewer PRIVATE acreplay_viewer acreplay::cli)
set_target_properties(acreplay-viewer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
