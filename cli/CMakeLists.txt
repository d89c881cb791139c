find_package(CLI11 REQUIRED)

# A new command is a new file: commands/NAME.cpp defines `void define_NAME(Command&)`.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.cpp)
list(TRANSFORM commands REPLACE "^(.+)\\.cpp$" "ACREPLAY_COMMAND(\\1)\n")
list(JOIN commands "" command_list)
file(CONFIGURE OUTPUT generated/command_list.inc CONTENT "${command_list}")

# A library, so that the tests can link the same program to a core with planted faults.
acreplay_layer(cli)
acreplay_optimise_lightly(acreplay_cli)
target_include_directories(acreplay_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(acreplay_cli PUBLIC acreplay::reports PRIVATE CLI11::CLI11)
target_compile_definitions(acreplay_cli PRIVATE ACREPLAY_VERSION="${PROJECT_VERSION}")

acreplay_program(acreplay main.cpp)
target_link_libraries(acreplay PRIVATE acreplay::cli)
set_target_properties(acreplay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
