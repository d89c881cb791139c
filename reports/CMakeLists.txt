acreplay_layer(reports <nlohmann/json.hpp>)
acreplay_optimise_lightly(acreplay_reports)
target_link_libraries(acreplay_reports PUBLIC acreplay::harness)
