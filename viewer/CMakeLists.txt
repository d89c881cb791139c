# The viewer is optional: without its libraries, everything else builds and `acreplay view` says what to install.
find_package(PkgConfig QUIET)
set(missing "")
foreach(library glfw3 epoxy glm imgui stb)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${library} QUIET IMPORTED_TARGET GLOBAL ${library})
  endif()
  if(NOT TARGET PkgConfig::${library})
    list(APPEND missing ${library})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "The viewer is not built, for want of ${missing}. On Debian: ci/setup viewer")
  return()
endif()

# What is shown, with no GL in it: the replay in time, and the posed figures.
file(GLOB model CONFIGURE_DEPENDS playback/*.cpp figure/*.cpp)
add_library(acreplay_viewer_model STATIC)
acreplay_sources(acreplay_viewer_model ${model})
acreplay_embed(acreplay_viewer_model figure/postures.txt)
target_link_libraries(acreplay_viewer_model PUBLIC acreplay::harness PkgConfig::glm)

file(GLOB drawing CONFIGURE_DEPENDS draw/*.cpp signoff/*.cpp)
add_library(acreplay_viewer STATIC)
acreplay_sources(acreplay_viewer ${drawing})
acreplay_enforce_layer(acreplay_viewer viewer)
target_link_libraries(acreplay_viewer PUBLIC acreplay_viewer_model acreplay::reports PkgConfig::imgui PkgConfig::stb
                      PRIVATE PkgConfig::glfw3 PkgConfig::epoxy ${CMAKE_DL_LIBS})

# The program that `acreplay view` starts. It shares that command's options and console.
add_executable(acreplay-viewer)
acreplay_sources(acreplay-viewer ${PROJECT_SOURCE_DIR}/cli/view/main.cpp)
target_link_libraries(acreplay-viewer PRIVATE acreplay_viewer acreplay::cli)
set_target_properties(acreplay-viewer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
