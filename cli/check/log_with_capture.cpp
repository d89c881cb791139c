#include "cli/check/check.h"
#include "cli/console.h"
#include "cli/options/lone_check.h"
#include "cli/progress.h"
#include "harness/checks/log_in_capture/check_log_in_capture.h"
#include "harness/port/port_engine.h"
#include "reports/check/log_in_capture_json.h"
#include "reports/check/log_in_capture_text.h"

namespace acreplay::cli {

ExitCode check_log_with_capture(const Trace& log, const InputFile& capture, const CheckOptions& options) {
  const CompareOptions compare = options.compare.load();
  if (compare.level != Level::Calls || options.view.shows_every_difference()) {
    throw InputError("--input " + capture.name(),
                     "--level behaviour and the full views need a scenario as the input, not a capture",
                     "leave them out, or make one with 'acreplay convert CAPTURE --to scenario'");
  }
  const std::unique_ptr<Engine> port = options.engine.port ? make_engine(options.engine) : nullptr;
  ProgressBar bar("checking");
  const SourceOptions source{options.data.load(), options.client, bar.warner(), bar.hook()};
  const LogInCapture result = check_log_in_capture(log, capture, source, compare, port.get());
  bar.wipe();
  print(options.view.json ? log_in_capture_json(result) : render_log_in_capture(result, output_style()));
  keep_check(options.store,
             {"check", options.as_command(), options.evidence, &options.compare, options.engine.port,
              source.data, &log, &capture},
             result.port_failure ? CaseCheck(no_trace(*result.port_failure)) : result);
  return exit_code(result.comparison.verdict);
}

}  // namespace acreplay::cli
