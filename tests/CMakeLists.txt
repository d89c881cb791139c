find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC)
acreplay_sources(test_support ${support})
target_link_libraries(test_support PUBLIC acreplay::reports GTest::gmock GTest::gtest rapidcheck)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

add_subdirectory(faults)

# Each folder with *_test.cpp files is one program: tests/decoders/wire is test_decoders_wire.
# Its Needs.cmake, if it has one, may add to ${target}.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]+$" "")
list(REMOVE_DUPLICATES folders)
if(NOT TARGET acreplay_viewer)
  list(FILTER folders EXCLUDE REGEX "^viewer")
endif()
foreach(folder IN LISTS folders)
  string(MAKE_C_IDENTIFIER test_${folder} target)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${target})
  acreplay_sources(${target} ${sources})
  target_link_libraries(${target} PRIVATE test_support GTest::gtest_main)
  if(NOT MSVC)
    # Test bodies take longer to optimise than to run.
    target_compile_options(${target} PRIVATE -O0)
  endif()
  add_test(NAME ${folder} COMMAND ${target} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 600)
  include(${folder}/Needs.cmake OPTIONAL)
endforeach()
