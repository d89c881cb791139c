#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "decoders/trace/trace_reader.h"
#include "reports/brief/log_summary.h"

namespace acreplay::cli {

void inspect_log(const InputFile& file, const InspectOptions& options) {
  const Trace trace = read_trace(file);
  print(options.json ? log_summary_json(trace) : log_summary_text(trace));
  finish_output();  // So that the remarks come last on a terminal.
  report_remarks(trace, warn);
}

}  // namespace acreplay::cli
