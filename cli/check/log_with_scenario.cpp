#include "cli/check/check.h"
#include "cli/console.h"
#include "cli/options/lone_check.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"

namespace acreplay::cli {
namespace {

// A port that declines a scenario has run none of it.
Comparison skipped_comparison(const Trace& log, const Replay& replay, const CompareOptions& how,
                              const std::string& reason) {
  const Comparison sides = compare(log, replay.trace, {.first_only = true});
  return {.level = how.level,
          .expected = sides.expected,
          .actual = sides.actual,
          .notes = {{Note::Kind::Skipped, "the whole scenario"}},
          .why_inconclusive = reason};
}

}  // namespace

ExitCode check_log_with_scenario(const Trace& log, const InputFile& scenario_file,
                                 const CheckOptions& options) {
  const GameData data = options.data.load();
  return check_against_replay(
      log, load_scenario(scenario_file, {.data = data, .client = options.client, .warn = warn}), data,
      options, {}, &scenario_file);
}

ExitCode check_against_replay(const Trace& log, const Scenario& scenario, const GameData& data,
                              const CheckOptions& options, const std::vector<Note>& notes,
                              const InputFile* scenario_file) {
  CompareOptions how = options.compare.load();
  const Replay replay = make_engine(options.engine)->run(scenario, data);
  for (const std::string& warning : replay.warnings) warn(warning);
  how.unsupported = replay.unsupported;
  how.stand_in_data = replay.stand_in_data;
  const std::optional<std::string> skipped = replay.skip_reason();
  Comparison comparison =
      skipped ? skipped_comparison(log, replay, how, *skipped) : compare(log, replay.trace, how);
  comparison.notes.insert(comparison.notes.end(), notes.begin(), notes.end());
  if (replay.stand_in_note) comparison.notes.push_back({Note::Kind::Assumed, *replay.stand_in_note});
  const Explanation explanation = explain(comparison, log, replay, scenario, data);
  if (replay.failure) {
    comparison.verdict = Verdict::Diverged;
    comparison.failure = replay.failure->text();
  }
  options.view.print(comparison, explanation, options.as_command());
  keep_check(options.store,
             {"check", options.as_command(), options.evidence, &options.compare, options.engine.port, data,
              &log, scenario_file, &scenario, &replay},
             comparison);
  return exit_code(comparison.verdict);
}

}  // namespace acreplay::cli
