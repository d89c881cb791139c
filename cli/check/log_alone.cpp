#include "cli/check/check.h"
#include "cli/console.h"
#include "cli/options/lone_check.h"
#include "decoders/io/input_error.h"
#include "harness/checks/log/log_check.h"
#include "harness/checks/log/port_inputs.h"
#include "reports/check/log_json.h"
#include "reports/check/log_text.h"

namespace acreplay::cli {

ExitCode check_log_alone(const Trace& log, const CheckOptions& options) {
  const CompareOptions compare = options.compare.load();
  const GameData data = options.data.load();
  if (options.engine.port) {
    const PortInputs inputs = port_inputs_of(log, data, compare);
    return check_against_replay(inputs.in_place_of_log ? *inputs.in_place_of_log : log, inputs.scenario, data,
                                options, inputs.notes);
  }
  if (compare.level != Level::Calls) {
    throw InputError("--level", "a log alone is checked call by call",
                     "leave it out, or give the scenario or capture with --input");
  }
  if (compare.rules || compare.extent != Extent::Automatic || options.view.shows_every_difference()) {
    warn("--rules, --whole, --window and the views of every difference need --input, and are not used");
  }
  const LogCheck check = LogChecker(data).check(log, compare);
  print(options.view.json ? log_check_json(check) : render_log_check(check, output_style()));
  keep_check(
      options.store,
      {"check", options.as_command(), options.evidence, &options.compare, options.engine.port, data, &log},
      check);
  return exit_code(check.verdict);
}

}  // namespace acreplay::cli
