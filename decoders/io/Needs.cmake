find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY NAMES libxxhash.a xxhash REQUIRED)
target_include_directories(acreplay_decoders SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(acreplay_decoders PRIVATE  ${XXHASH_LIBRARY})
