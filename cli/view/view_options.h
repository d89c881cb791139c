// The options that `acreplay view` checks and hands on, and that acreplay-viewer acts on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "cli/options/settings_option.h"
#include "harness/port/port_engine.h"

namespace acreplay::cli::inline view {

struct ViewOptions {
  std::optional<std::string> input, against, recorded;
  checks::Settings settings;
  std::vector<std::string> setups;

  std::optional<std::string> png, sheet, row, size;
  std::optional<std::uint32_t> tick, frame;
  bool panels = false, ghost = false, interpolate = false;

  bool signoff = false, all = false;
  std::vector<std::string> cases;
  std::optional<std::string> db, label, who;

  void add_to(Command& command);
  // Throws InputError for options that do not go together.
  void check() const;
};

}  // namespace acreplay::cli::inline view
