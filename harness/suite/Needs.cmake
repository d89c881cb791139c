find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY NAMES libxxhash.a xxhash REQUIRED)
target_include_directories(acreplay_harness SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(acreplay_harness PRIVATE  ${XXHASH_LIBRARY})
target_compile_definitions(acreplay_harness PRIVATE
  ACREPLAY_CHECKOUT="${PROJECT_SOURCE_DIR}" ACREPLAY_VERSION="${PROJECT_VERSION}")
acreplay_embed(acreplay_harness suite/starter/acreplay.ini suite/starter/ci-job.yml)
