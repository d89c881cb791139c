#include "cli/options/data_option.h"

#include <cstdlib>

#include "cli/console.h"

namespace acreplay::cli {

void DataOption::add_to(Command& command) {
  command
      .option("--data", path,
              "client_portal.dat, its folder, a motion JSON, or 'builtin' (default: $ACREPLAY_DATA, "
              "$ACDREAM_DAT_DIR, or else the built-in stand-in)")
      .value_name("FILE");
}

GameData DataOption::load() const {
  const auto named = [](const std::string& file) {
    return file == "builtin" ? GameData() : GameData::load(file, warn);
  };
  if (path) return named(*path);
  for (const char* variable : {"ACREPLAY_DATA", "ACDREAM_DAT_DIR"}) {
    const char* value = std::getenv(variable);
    if (value == nullptr || *value == '\0') continue;
    try {
      return named(value);
    } catch (const InputError& error) {
      throw InputError(error.where() + " (from " + variable + ")", error.problem(),
                       error.cure() + ", or give --data builtin");
    }
  }
  return {};
}

}  // namespace acreplay::cli
