#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "harness/replay/game_data.h"
#include "reports/brief/file_summaries.h"

namespace acreplay::cli {

void inspect_motion_json(const InputFile& file, const InspectOptions& options) {
  const GameData data = GameData::load(file.path(), warn);
  print(options.json ? motion_set_json(data.library()) : motion_set_text(file.name(), data.library()));
}

}  // namespace acreplay::cli
