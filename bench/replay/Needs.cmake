target_compile_definitions(${target} PRIVATE CROWD_PATH="${CMAKE_CURRENT_LIST_DIR}/crowd.scn")
