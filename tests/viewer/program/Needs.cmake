target_link_libraries(${target} PRIVATE PkgConfig::stb)
add_dependencies(${target} acreplay acreplay-viewer acreplay-faulty)
