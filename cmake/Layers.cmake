# How the project's targets are declared.

# A folder may include only itself and those before it.
set(ACREPLAY_LAYERS core decoders harness reports viewer cli)

# What each system does in its own way stands in a folder of that name, and the other's is left out of the build.
set(ACREPLAY_SYSTEM posix)
set(ACREPLAY_OTHER_SYSTEM windows)
if(WIN32)
  set(ACREPLAY_SYSTEM windows)
  set(ACREPLAY_OTHER_SYSTEM posix)
  enable_language(RC)
endif()

# Sets `sources` to the files that fit the patterns, in any folder below, but for main.cpp and the other system's.
function(acreplay_scan sources)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  list(FILTER found EXCLUDE REGEX "/(main|${ACREPLAY_OTHER_SYSTEM}/[^/]*)\\.cpp$")
  set(${sources} ${found} PARENT_SCOPE)
endfunction()

# Most of a file's compile time goes to the libraries' headers, so files are compiled together. A whole layer at
# once is the quickest from scratch. With FOLDER, an edit recompiles only a few files of its folder.
function(acreplay_group_for_unity target)
  if(NOT ACREPLAY_UNITY)
    return()
  endif()
  set(most_files 2)
  if(target MATCHES "^test_")
    set(most_files 5) # Each pays for GoogleMock's templates.
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    set(group all)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    string(REGEX REPLACE ".*/planted/" "${PROJECT_SOURCE_DIR}/" folder ${folder})
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} folder)
    # The core and each of the decoders' folders owe their speed to being inlined as a whole.
    if(ACREPLAY_UNITY STREQUAL FOLDER AND folder MATCHES "^(core|decoders|tests_(core|decoders|fuzz|support|viewer))")
      set(group ${folder})
    elseif(ACREPLAY_UNITY STREQUAL FOLDER)
      math(EXPR part "(0${files_in_${folder}}) / ${most_files}")
      math(EXPR files_in_${folder} "0${files_in_${folder}} + 1")
      set(group ${folder}_${part})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Reads the libraries' headers once for a target that is compiled in many pieces.
function(acreplay_precompile target)
  if(NOT ACREPLAY_UNITY STREQUAL LAYER)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <optional> <set>
                              <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> ${ARGN})
  endif()
endfunction()

# Adds source files to a target and gives it the project's warnings and unity grouping.
function(acreplay_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive-)
  else()
    # Fused multiply-add would make traces differ in their last digit between processors.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wpedantic -Wno-overlength-strings
                           -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
                           $<$<BOOL:${ACREPLAY_WERROR}>:-Werror>)
    # g++ 12's optimiser raises these falsely inside std::optional and std::string.
    set(false_alarms -Wno-maybe-uninitialized -Wno-restrict -Wno-array-bounds -Wno-stringop-overread)
    target_compile_options(${target} PRIVATE "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:${false_alarms}>")
    # clang warns of what libstdc++ 12's own std::stable_sort calls.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  endif()
  acreplay_group_for_unity(${target} ${ARGN})
endfunction()

# Makes a program of the given files. On Windows it gets UTF-8 for its code page, and a stack as large as on Linux.
function(acreplay_program target)
  add_executable(${target})
  acreplay_sources(${target} ${ARGN})
  if(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/decoders/platform/windows/program.rc)
    target_link_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/MANIFEST:NO;/STACK:8388608,LINKER:--stack=8388608>")
  endif()
endfunction()

# Finds a library that has no CMake package everywhere, as the target outside::NAME. With no FILES, it is only headers.
function(acreplay_find name)
  cmake_parse_arguments(PARSE_ARGV 1 wanted OPTIONAL "" "HEADERS;FILES")
  set(required REQUIRED)
  if(wanted_OPTIONAL)
    set(required "")
  endif()
  foreach(header IN LISTS wanted_HEADERS)
    string(MAKE_C_IDENTIFIER FOLDER_OF_${header} folder)
    find_path(${folder} ${header} PATH_SUFFIXES ${name} ${name}/backends ${required})
    list(APPEND folders ${${folder}})
  endforeach()
  if(wanted_FILES)
    find_library(${name}_LIBRARY NAMES ${wanted_FILES} NAMES_PER_DIR ${required})
  endif()
  if(NOT "${folders};${${name}_LIBRARY}" MATCHES NOTFOUND)
    add_library(outside::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(outside::${name} INTERFACE ${folders})
    target_link_libraries(outside::${name} INTERFACE ${${name}_LIBRARY})
  endif()
endfunction()

# Fails the build if a file under the current folder includes from a later layer, or folders include each other.
function(acreplay_enforce_layer target layer)
  list(FIND ACREPLAY_LAYERS ${layer} position)
  list(SUBLIST ACREPLAY_LAYERS 0 ${position} earlier)
  set(later ${ACREPLAY_LAYERS})
  list(REMOVE_ITEM later ${layer} ${earlier})
  list(JOIN later "," later)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.h *.cpp)
  add_custom_command(OUTPUT ${target}.layer-checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYER=${layer} -DFORBIDDEN=${later}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${target}.layer-checked
    DEPENDS ${files} COMMENT "Checking what ${layer}/ includes" VERBATIM)
  # A target of its own, or this layer could not begin to compile until the earlier ones were linked.
  add_custom_target(${target}_includes ALL DEPENDS ${target}.layer-checked)
endfunction()

# For code in which the program spends little time. It compiles a third sooner.
function(acreplay_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} BEFORE PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Makes the library acreplay::LAYER of every .cpp file under the current folder but main.cpp.
# A subfolder states the outside libraries and the data that it needs in its own Needs.cmake.
# ACREPLAY_FLAGS_<layer> may hold compiler flags for that layer alone. Further arguments are headers to precompile.
function(acreplay_layer layer)
  acreplay_scan(sources *.cpp)
  add_library(acreplay_${layer} STATIC)
  add_library(acreplay::${layer} ALIAS acreplay_${layer})
  acreplay_sources(acreplay_${layer} ${sources})
  target_compile_options(acreplay_${layer} PRIVATE ${ACREPLAY_FLAGS_${layer}})
  acreplay_enforce_layer(acreplay_${layer} ${layer})
  if(NOT layer STREQUAL core)
    acreplay_precompile(acreplay_${layer} ${ARGN})
  endif()
  file(GLOB needs CONFIGURE_DEPENDS */Needs.cmake)
  foreach(file IN LISTS needs)
    include(${file})
  endforeach()
endfunction()

# Compiles each file into `target`: `#include "NAME.embedded"` gives the bytes of NAME as a string literal.
function(acreplay_embed target)
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path)
    cmake_path(GET path FILENAME name)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(REPLACE "\\x0a" "\\n\"\n\"" escaped "${escaped}") # Microsoft's compiler takes no very long literal.
    file(CONFIGURE OUTPUT embedded/${name}.embedded CONTENT "\"${escaped}\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

# Sets `rows` to the lines of a tab-separated table, less comments, with `|` between the columns.
function(acreplay_read_table path rows)
  file(READ ${path} text)
  string(REGEX REPLACE "(^|\n)#[^\n]*" "" text "${text}")
  string(REGEX REPLACE "[;\r]" "" text "${text}")
  string(REPLACE "\t" "|" text "${text}")
  string(REGEX MATCHALL "[^\n]+" lines "${text}")
  set(${rows} "${lines}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endfunction()
