#include "cli/check/check.h"
#include "cli/console.h"
#include "cli/options/lone_check.h"
#include "cli/progress.h"
#include "harness/checks/capture/check_capture.h"
#include "harness/port/port_engine.h"
#include "reports/check/capture_json.h"
#include "reports/check/capture_text.h"

namespace acreplay::cli {

ExitCode check_capture(const InputFile& capture, const CheckOptions& options) {
  options.compare.load();  // A mistake in these is an error here too.
  if (const std::string unused = options.compare.as_arguments(); !unused.empty()) {
    warn("a capture holds no calls to filter, so this changes nothing:" + unused);
  }
  const std::unique_ptr<Engine> port = options.engine.port ? make_engine(options.engine) : nullptr;
  ProgressBar bar("checking");
  const CaptureCheck check = check_captures(
      capture, {.client = options.client, .port = port.get(), .warn = bar.warner(), .progress = bar.hook()});
  bar.wipe();
  print(options.view.json ? capture_check_json(check) : render_capture_check(check, output_style()));
  keep_check(options.store,
             {"check",
              options.as_command(),
              options.evidence,
              &options.compare,
              options.engine.port,
              {},
              nullptr,
              &capture},
             check);
  return exit_code(check.verdict());
}

}  // namespace acreplay::cli
