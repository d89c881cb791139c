// `check SCENARIO`: by its own expectations, or else a port against the built-in core.
#include "cli/check/check.h"
#include "cli/console.h"
#include "cli/options/lone_check.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "reports/check/expectation_report.h"

namespace acreplay::cli {

ExitCode check_scenario(const InputFile& file, const CheckOptions& options) {
  const GameData data = options.data.load();
  const Scenario scenario = load_scenario(file, {.data = data, .warn = warn});
  if (!has_expectations(scenario)) {
    if (options.engine.port) return check_log_with_scenario(run_on_core(scenario, data).trace, file, options);
    throw InputError(file.name(),
                     "this scenario has no expect or forbid line, so there is nothing to check it by",
                     "add some, or give what it should lead to: acreplay check LOG --input " +
                         shell_word(options.evidence));
  }
  const auto engine = make_engine(options.engine);
  const Replay replay = engine->run(scenario, data);
  for (const std::string& warning : replay.warnings) warn(warning);
  const ExpectationReport report =
      replay.failure ? ExpectationReport() : check_expectations(scenario, replay, *engine, data);
  print(options.view.json ? expectations_json(report, replay)
                          : expectations_text(report, scenario, replay, output_style()));
  keep_check(options.store,
             {"check", options.as_command(), options.evidence, &options.compare, options.engine.port, data,
              nullptr, &file, &scenario, &replay},
             report);
  return exit_code(verdict_of(report, replay));
}

}  // namespace acreplay::cli
