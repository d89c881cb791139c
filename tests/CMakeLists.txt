find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

if(NOT MSVC)
  # Test bodies take longer to optimise than to run.
  add_compile_options(-O0)
endif()
if(MINGW)
  # With nothing inlined, they have more sections than an object file can hold.
  add_compile_options(-Og -Wa,-mbig-obj)
endif()

acreplay_scan(support support/*.cpp)
add_library(test_support STATIC)
acreplay_sources(test_support ${support})
target_link_libraries(test_support PUBLIC acreplay::reports GTest::gmock GTest::gtest
                      PRIVATE LibArchive::LibArchive ZLIB::ZLIB)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
include(support/${ACREPLAY_SYSTEM}/Needs.cmake)

add_subdirectory(faults)
acreplay_add_faulty_twin(acreplay)

# Each of these folders is one program: tests/decoders is test_decoders. A Needs.cmake in it may add to ${target}.
set(groups core decoders harness cli fuzz)
if(TARGET acreplay_viewer)
  list(APPEND groups viewer)
endif()
foreach(group IN LISTS groups)
  set(target test_${group})
  acreplay_scan(sources ${group}/*.cpp)
  acreplay_program(${target} ${sources})
  target_link_libraries(${target} PRIVATE test_support GTest::gtest_main)
  if(group MATCHES "decoders|harness|cli")
    acreplay_precompile(${target} <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)
  endif()
  if(WIN32 AND group STREQUAL viewer)
    set(shares_a_display RESOURCE_LOCK display) # Wine has one for all its programs.
  endif()
  gtest_discover_tests(${target} TEST_PREFIX ${group}/ NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 600 ${shares_a_display})
  file(GLOB_RECURSE needs CONFIGURE_DEPENDS ${group}/Needs.cmake)
  foreach(file IN LISTS needs)
    include(${file})
  endforeach()
  acreplay_add_faulty_twin(${target})
endforeach()

# What is left is in Python, and runs on the host. tests/windows/zip_test.py does that for the Windows build.
if(WIN32)
  return()
endif()

# The test of installing builds this as a project of its own. It is named here for the lint.
add_executable(core_client EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/core-client/main.cpp)
target_link_libraries(core_client PRIVATE acreplay::core)

include(${PROJECT_SOURCE_DIR}/cmake/AcreplaySuite.cmake)
acreplay_add_suite(built-in-suite)
acreplay_add_suite(built-in-suite-as-port FOLDER ${PROJECT_SOURCE_DIR} PORT "'$<TARGET_FILE:acreplay>' port" SHARDS 2)

# Tests of what lies around the program. 77 is for one that lacks a tool.
foreach(script reports/page/page_test docs/commands_test docs/links/links_test install/install_test
               layout/includes_test faults/rules_test kits/csharp_test record/record_test)
  cmake_path(GET script PARENT_PATH name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py $<TARGET_FILE:acreplay>)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 COST 100 LABELS script)
endforeach()
