#pragma once

#include <optional>
#include <string>

#include "decoders/io/input_error.h"
#include "decoders/io/progress.h"
#include "harness/replay/game_data.h"

namespace acreplay {

// What is needed to turn any input into a scenario.
struct SourceOptions {
  GameData data;
  std::optional<std::string> client;  // Of a capture that has several.
  Warn warn = ignore_warning;
  Progress progress;
};

}  // namespace acreplay
