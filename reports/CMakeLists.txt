acreplay_layer(reports)
target_link_libraries(acreplay_reports PUBLIC acreplay::harness)
