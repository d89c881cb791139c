acreplay_sources(${target} ${PROJECT_SOURCE_DIR}/tests/support/small_dat.cpp)
