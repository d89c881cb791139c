acreplay_layer(reports <nlohmann/json.hpp>)
target_link_libraries(acreplay_reports PUBLIC acreplay::harness)
