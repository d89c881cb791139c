#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "cli/progress.h"
#include "reports/json/capture_inspection.h"
#include "reports/terminal/capture_inspection.h"

namespace acreplay::cli {

void inspect_capture(const InputFile& file, const InspectOptions& options) {
  ProgressBar bar(file.name());
  const wire::Inspection inspection =
      wire::inspect_captures(file, options.client, {.warn = bar.warner(), .progress = bar.hook()});
  bar.wipe();
  try {
    require_game_traffic(inspection.total);
  } catch (const InputError& error) {
    warn(error.what());  // That it holds nothing of the game is an answer too.
  }
  print(options.json ? capture_inspection_json(inspection)
                     : render_capture_inspection(inspection, output_style()));
}

}  // namespace acreplay::cli
