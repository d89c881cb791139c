// Gameplay verbs, which expand into the basic ones.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "decoders/scenario/scenario.h"
#include "harness/replay/game_data.h"

namespace acreplay {

std::span<const std::string_view> gameplay_verbs();

// A sink that expands those verbs, and passes all else on to `next`, which it borrows. It throws BadLine.
std::unique_ptr<ScenarioSink> expand_gameplay(ScenarioSink& next, const GameData& data);

}  // namespace acreplay
