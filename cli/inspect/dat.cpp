#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "reports/brief/dat_report.h"

namespace acreplay::cli {

void inspect_dat(const InputFile& file, const InspectOptions& options) {
  const DatSummary summary = summarise_dat(file);
  print(options.json ? dat_summary_json(summary) : render_dat_summary(summary, output_style()));
}

}  // namespace acreplay::cli
