acreplay_layer(harness)
target_link_libraries(acreplay_harness PUBLIC acreplay::decoders)
