# acreplay-faulty: the program, with planted copies linked in ahead of its libraries. See README.md.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB fault_lists CONFIGURE_DEPENDS *.faults)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${fault_lists})
foreach(fault_list IN LISTS fault_lists)
  file(STRINGS ${fault_list} lines REGEX "^in ")
  list(APPEND files ${lines})
endforeach()
list(TRANSFORM files REPLACE "^in " "")
list(REMOVE_DUPLICATES files)

set(planted ${CMAKE_CURRENT_BINARY_DIR}/planted)
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE originals)
list(TRANSFORM files PREPEND ${planted}/ OUTPUT_VARIABLE copies)
add_custom_command(OUTPUT planted.stamp BYPRODUCTS ${copies} ${planted}/fault_names.inc
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/plant.py ${PROJECT_SOURCE_DIR} ${planted}
  COMMAND ${CMAKE_COMMAND} -E touch planted.stamp
  DEPENDS plant.py ${fault_lists} ${originals} COMMENT "Planting faults" VERBATIM)
add_custom_target(plant_faults DEPENDS planted.stamp)

add_executable(acreplay-faulty ${PROJECT_SOURCE_DIR}/cli/main.cpp planted_fault.cpp)
add_dependencies(acreplay-faulty plant_faults)
target_link_libraries(acreplay-faulty PRIVATE acreplay::cli)
target_include_directories(acreplay-faulty PRIVATE ${planted})
target_compile_options(acreplay-faulty PRIVATE -ffp-contract=off -O1)
set_target_properties(acreplay-faulty PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ${ACREPLAY_UNITY} UNITY_BUILD_MODE GROUP)

foreach(file IN LISTS files)
  string(REGEX MATCH "^[a-z]+" layer ${file})
  cmake_path(GET file PARENT_PATH folder)
  set(sources ${planted}/${file})
  if(ACREPLAY_UNITY)
    # The library holds this file's whole folder as one object, which must be replaced as a whole.
    file(GLOB neighbours ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    list(REMOVE_ITEM neighbours ${originals} ${PROJECT_SOURCE_DIR}/cli/main.cpp)
    list(APPEND sources ${neighbours})
  endif()
  string(MAKE_C_IDENTIFIER planted_${folder} group)
  target_sources(acreplay-faulty PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  target_include_directories(acreplay-faulty PRIVATE $<TARGET_PROPERTY:acreplay_${layer},INCLUDE_DIRECTORIES>)
endforeach()
