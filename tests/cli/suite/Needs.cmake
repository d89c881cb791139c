include(${PROJECT_SOURCE_DIR}/cmake/AcreplaySuite.cmake)
acreplay_add_suite(built-in-suite)
acreplay_add_suite(built-in-suite-as-port FOLDER ${PROJECT_SOURCE_DIR} PORT "'$<TARGET_FILE:acreplay>' port" SHARDS 2)

add_test(NAME reports/html COMMAND python3 ${PROJECT_SOURCE_DIR}/tests/reports/html/page_test.py $<TARGET_FILE:acreplay>)
set_tests_properties(reports/html PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

add_library(mishap MODULE)
acreplay_sources(mishap cli/suite/mishap/mishap.cpp)
add_dependencies(${target} mishap)
target_compile_definitions(${target} PRIVATE "MISHAP_LIBRARY=\"'$<TARGET_FILE:mishap>'\"")
