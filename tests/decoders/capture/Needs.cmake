target_link_libraries(${target} PRIVATE LibArchive::LibArchive)
