find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(Threads REQUIRED GLOBAL)

acreplay_layer(decoders)
target_link_libraries(acreplay_decoders
  PUBLIC acreplay::core fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
