#pragma once

#include <optional>
#include <string>

#include "cli/command_line.h"
#include "harness/engine/game_data.h"

namespace acreplay::cli {

// --data, and the variables that stand for it.
struct DataOption {
  std::optional<std::string> path;

  void add_to(Command& command);
  // The option's, or else that of ACREPLAY_DATA or ACDREAM_DAT_DIR, or else the built-in stand-in.
  GameData load() const;
};

}  // namespace acreplay::cli
