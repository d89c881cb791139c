# A program that uses the motion core alone. It needs a C++20 compiler, and nothing else of acreplay's.
cmake_minimum_required(VERSION 3.25)
project(core_client LANGUAGES CXX)

set(ACREPLAY_GIT_URL "" CACHE STRING "Fetch acreplay from here, instead of using an installed one")
if(ACREPLAY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(acreplay GIT_REPOSITORY ${ACREPLAY_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(acreplay)
else()
  find_package(acreplay 0.1 REQUIRED)
endif()

add_executable(core_client main.cpp)
target_link_libraries(core_client PRIVATE acreplay::core)
