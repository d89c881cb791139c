acreplay_find(boost HEADERS boost/config.hpp)
target_link_libraries(acreplay_decoders PUBLIC outside::boost)
if(WIN32)
  target_link_libraries(acreplay_decoders PRIVATE ws2_32)
  if(MINGW) # See windows/mingw_runtime.cpp.
    target_link_options(acreplay_decoders INTERFACE
                        LINKER:--wrap=mbrtowc,--wrap=sin,--wrap=cos,--wrap=sincos,--undefined=__wrap_sin)
  endif()
  # The macros of windows.h must not reach the layer's other files.
  file(GLOB with_windows_h platform/windows/*.cpp platform/child_process.cpp capture/pcap_reader.cpp
       capture/udp_relay.cpp capture/unpack_archive.cpp)
  set_source_files_properties(${with_windows_h} PROPERTIES UNITY_GROUP windows)
else()
  option(Boost_USE_STATIC_LIBS "One shared library fewer to load at every start" ON)
  find_package(Boost CONFIG REQUIRED COMPONENTS filesystem GLOBAL)
  target_link_libraries(acreplay_decoders PRIVATE Boost::filesystem)
  # Boost.Asio's headers are a large part of the layer. Apart, they let two cores share a first build evenly.
  set_source_files_properties(platform/posix/processes.cpp platform/child_process.cpp capture/udp_relay.cpp
                              PROPERTIES UNITY_GROUP asio)
endif()
