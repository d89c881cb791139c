# Only ci/fuzz builds this, with clang.
add_executable(acreplay-fuzzer EXCLUDE_FROM_ALL)
acreplay_sources(acreplay-fuzzer fuzz/main.cpp fuzz/seeds.cpp fuzz/targets.cpp fuzz/wild_inputs.cpp)
target_link_libraries(acreplay-fuzzer PRIVATE test_support)
target_link_options(acreplay-fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(acreplay-fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(fuzz/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
