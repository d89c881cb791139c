#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "harness/replay/source.h"
#include "reports/brief/file_summaries.h"

namespace acreplay::cli {

void inspect_scenario(const InputFile& file, const InspectOptions& options) {
  ScenarioSummary summary;
  stream_scenario(file, {.warn = warn}, summary);
  print(options.json ? summary.json() : summary.text(file.name()));
}

}  // namespace acreplay::cli
