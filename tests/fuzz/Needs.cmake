# Only ci/fuzz builds this, with clang.
add_executable(acreplay-fuzzer EXCLUDE_FROM_ALL)
acreplay_scan(parts fuzz/*.cpp)
list(FILTER parts EXCLUDE REGEX "_test\\.cpp$")
acreplay_sources(acreplay-fuzzer fuzz/main.cpp ${parts})
target_link_libraries(acreplay-fuzzer PRIVATE test_support)
# Of an inline function the linker keeps the first copy, and only the product's copies are instrumented.
set(product $<TARGET_FILE:acreplay_core> $<TARGET_FILE:acreplay_decoders> $<TARGET_FILE:acreplay_harness>
            $<TARGET_FILE:acreplay_reports>)
list(JOIN product "," product)
target_link_options(acreplay-fuzzer PRIVATE -fsanitize=fuzzer LINKER:--whole-archive,${product},--no-whole-archive)
set_target_properties(acreplay-fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(fuzz/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
