add_library(mishap MODULE)
acreplay_sources(mishap cli/suite/mishap/main.cpp)
add_dependencies(${target} mishap)
target_compile_definitions(${target} PRIVATE "MISHAP_LIBRARY=\"'$<TARGET_FILE:mishap>'\"")
