set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
include(tables/Generate.cmake)

acreplay_layer(core)
target_include_directories(acreplay_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${generated}>)
if(NOT MSVC)
  target_compile_options(acreplay_core PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
