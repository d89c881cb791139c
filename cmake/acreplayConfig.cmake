# find_package(acreplay) gives the library acreplay::core and the function acreplay_add_suite().
include(${CMAKE_CURRENT_LIST_DIR}/acreplayTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/AcreplaySuite.cmake)
