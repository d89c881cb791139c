acreplay_find(xxhash HEADERS xxhash.h FILES libxxhash.a xxhash)
target_link_libraries(acreplay_decoders PRIVATE outside::xxhash)
