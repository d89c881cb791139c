#include "harness/sources/transition_scenario.h"

#include "harness/engine/game_land.h"

namespace acreplay::sources {

std::vector<tables::ObstacleRow> obstacles_of(const std::optional<std::string>& file, const GameLand& land) {
  if (!file && !land.is_built_in()) return {};
  LineReader lines =
      file ? LineReader(InputFile(*file)) : LineReader("the built-in objects", invented::objects());
  return tables::read_obstacle_table(lines);
}

GameData on_some_land(const GameData& data) { return data.land() ? data : data.on(GameLand::of()); }

void stream_transitions(std::span<const tables::ObstacleRow> obstacles,
                        std::span<const tables::TransitionRow> rows, ScenarioSink& sink) {
  sink.begin({.land = LandFiles()});
  for (const tables::ObstacleRow& row : obstacles) sink.step({Input{row.id, row.obstacle}, 1});
  for (std::uint32_t number = 0; const tables::TransitionRow& row : rows)
    sink.step({Input{ObjectId{++number}, row.asked}, row.line});
  sink.end();
}

}  // namespace acreplay::sources
