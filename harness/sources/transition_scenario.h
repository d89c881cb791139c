// Single transitions as a scenario, which is how a port is asked for them.
#pragma once

#include <span>

#include "decoders/land/transition_table.h"
#include "harness/engine/game_data.h"

namespace acreplay::sources {

// The file's; or with none, the invented world's if `land` is the built-in one. Throws InputError.
std::vector<tables::ObstacleRow> obstacles_of(const std::optional<std::string>& file, const GameLand& land);

// The same, but on the built-in land if it has none.
GameData on_some_land(const GameData& data);

// The obstacles, and then the transitions. Those have the guids 1, 2 and so on.
void stream_transitions(std::span<const tables::ObstacleRow> obstacles,
                        std::span<const tables::TransitionRow> rows, ScenarioSink& sink);

}  // namespace acreplay::sources
