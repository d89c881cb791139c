// Gameplay verbs and the player's keys, which expand into the basic verbs as docs/reference/gameplay.md
// describes. Each input carries the line of the verb that it comes from, however much later it is sent.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "decoders/scenario/scenario.h"
#include "harness/engine/game_data.h"

namespace acreplay::gameplay {

std::span<const std::string_view> gameplay_verbs();

// A sink that expands those verbs, and passes all else on to `next`, which it borrows. It throws BadLine.
std::unique_ptr<ScenarioSink> expand_gameplay(ScenarioSink& next, const GameData& data);

}  // namespace acreplay::gameplay
