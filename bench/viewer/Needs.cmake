target_link_libraries(${target} PRIVATE acreplay_viewer)
