# acreplay-faulty: the program, with planted copies linked in ahead of its libraries. See README.md.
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

add_library(planted_switch OBJECT planted_fault.cpp)
add_dependencies(planted_switch plant_faults)
target_include_directories(planted_switch PRIVATE ${planted})
target_compile_features(planted_switch PRIVATE cxx_std_20)

# A library is one object file in a unity build, so each that has a fault is compiled anew as a whole.
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE layers)
list(REMOVE_DUPLICATES layers)
foreach(layer IN LISTS layers)
  get_target_property(sources acreplay_${layer} SOURCES)
  foreach(original copy IN ZIP_LISTS originals copies)
    list(FIND sources ${original} at)
    if(at GREATER -1)
      list(REMOVE_AT sources ${at})
      list(INSERT sources ${at} ${copy})
    endif()
  endforeach()
  add_library(planted_${layer} OBJECT EXCLUDE_FROM_ALL ${sources})
  acreplay_group_for_unity(planted_${layer} ${sources})
  add_dependencies(planted_${layer} plant_faults)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_FEATURES)
    set_property(TARGET planted_${layer} PROPERTY ${property} $<TARGET_PROPERTY:acreplay_${layer},${property}>)
  endforeach()
  target_compile_features(planted_${layer} PRIVATE cxx_std_20)
  target_compile_options(planted_${layer} PRIVATE -w -ffp-contract=off -O1)
  list(APPEND objects $<TARGET_OBJECTS:planted_${layer}>)
endforeach()

# Links the objects of the program `original` anew, with the planted objects given ahead of its libraries.
function(acreplay_relink target original)
  get_target_property(libraries ${original} LINK_LIBRARIES)
  add_executable(${target} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${original}> $<TARGET_OBJECTS:planted_switch> ${ARGN})
  target_link_libraries(${target} PRIVATE ${libraries})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

acreplay_relink(acreplay-faulty acreplay $<TARGET_OBJECTS:planted_core>)
set_target_properties(acreplay-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXCLUDE_FROM_ALL OFF)

# The other layers are slow to compile, so only ci/faults has their faults: in a twin of each program.
set(ACREPLAY_PLANTED_OBJECTS ${objects} PARENT_SCOPE)
add_custom_target(faulty_twins)
function(acreplay_add_faulty_twin original)
  acreplay_relink(${original}-twin ${original} ${ACREPLAY_PLANTED_OBJECTS})
  # A template of the standard library may draw in an unplanted object too. The planted one comes first, and wins.
  target_link_options(${original}-twin PRIVATE LINKER:--allow-multiple-definition)
  set_target_properties(${original}-twin PROPERTIES
    OUTPUT_NAME ${original} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/twins)
  add_dependencies(faulty_twins ${original}-twin)
endfunction()
