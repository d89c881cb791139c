acreplay_program(host-sh ${CMAKE_CURRENT_LIST_DIR}/host_sh/main.cpp)
target_link_libraries(host-sh PRIVATE acreplay::decoders ws2_32)
target_compile_definitions(host-sh PRIVATE HOST_SIDE="${CMAKE_CURRENT_LIST_DIR}/host_side")
set_target_properties(host-sh PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_link_libraries(test_support PRIVATE bcrypt)
file(GLOB with_windows_h ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
set_source_files_properties(${with_windows_h} PROPERTIES UNITY_GROUP windows)

# So that the host's shell finds the Windows programs by their plain names.
foreach(program acreplay acreplay-faulty)
  set(script ${PROJECT_BINARY_DIR}/${program})
  file(CONFIGURE OUTPUT ${script} CONTENT "#!/bin/sh\nexec wine '${script}.exe' \"$@\"\n" @ONLY)
  file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
