target_link_libraries(${target} PRIVATE outside::pcap)
