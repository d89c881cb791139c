set(Boost_USE_STATIC_LIBS ON) # One shared library fewer to load at every start.
find_package(Boost REQUIRED COMPONENTS filesystem GLOBAL)
unset(Boost_USE_STATIC_LIBS)
target_link_libraries(acreplay_decoders PRIVATE Boost::filesystem)
