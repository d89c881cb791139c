target_link_libraries(${target} PRIVATE outside::stb)
add_dependencies(${target} acreplay acreplay-viewer acreplay-faulty)
