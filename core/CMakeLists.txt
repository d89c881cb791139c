set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
include(tables/Generate.cmake)

# The stable headers, as <acreplay/NAME.h>. They and the core's own headers name their neighbours by a path that a
# client's own core/ folder cannot capture.
foreach(name world inputs motion_data trace sequencer)
  file(CONFIGURE OUTPUT ${generated}/acreplay/${name}.h CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${name}.h\"\n")
  file(CONFIGURE OUTPUT stable/${name}.h CONTENT "#include \"core/${name}.h\"\n")
endforeach()

acreplay_layer(core)
target_include_directories(acreplay_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${generated}>)
if(NOT MSVC)
  target_compile_options(acreplay_core PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
