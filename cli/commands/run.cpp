#include <filesystem>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/ci_option.h"
#include "cli/options/entry_option.h"
#include "cli/options/run_plans.h"
#include "cli/options/settings_option.h"
#include "cli/options/store_option.h"
#include "cli/options/suite_option.h"
#include "decoders/io/text.h"
#include "harness/suite/baseline.h"
#include "harness/suite/export.h"
#include "harness/suite/run_info.h"
#include "reports/store/signoffs.h"

namespace acreplay::cli {
namespace {

// What `git bisect run` takes for "this commit cannot be tested".
constexpr auto kCannotBisect = static_cast<ExitCode>(125);

struct RunOptions {
  SuiteOption suite;
  StoreOption store;
  CiOption outputs;
  std::optional<std::uint32_t> jobs;
  std::optional<std::string> shard, export_folder, baseline;
  EntryOption entry;
  bool list = false, bisect = false, no_db = false, require_signoff = false, update_baseline = false,
       with_land = false;
};

void point_out_local_suite(const suite::Suite& suite) {
  std::error_code ignored;
  if (suite.built_in && std::filesystem::is_directory("traces", ignored) &&
      !std::filesystem::equivalent(".", suite.folder, ignored)) {
    note("this runs the built-in suite; for the one in this folder, write 'acreplay run .'");
  }
}

suite::SuiteRun run_suite(const RunOptions& options, const suite::Suite& suite,
                          const std::vector<suite::Case>& chosen, suite::Shard shard) {
  const port::EngineOptions tested = options.suite.engine_for(suite);
  suite::SuiteRun run{.info = suite::start_run("run", options.store.label, options.store.commit, shard),
                      .orphans = suite.orphans,
                      .requires_signoff = options.require_signoff || suite.settings.require_signoff,
                      .is_one_shard = true,
                      .share_is_empty = !chosen.empty() && shard.index > chosen.size()};
  run.info.suite = suite.built_in ? "" : suite.folder;
  run.info.port = tested.port.value_or("");
  run.info.recorded = options.suite.recorded.value_or("");
  run.info.is_bisecting = options.bisect;
  run.info.is_filtered = chosen.size() < suite.cases.size();
  std::vector<suite::CasePlan> plans = options.suite.plan(suite, suite::shard_of(chosen, shard));
  run.info.selection_hash =
      suite::hash_of_selection(chosen, options.suite.settings.over(suite.settings.compare));
  suite::note_data(run.info, plans);
  run_plans(run, plans,
            {tested, options.jobs.value_or(suite.settings.jobs.value_or(0)), !options.no_db, suite.built_in,
             [&](const suite::CasePlan& plan) { return options.suite.command_for(plan.files.name); }});
  return run;
}

// A port that does not start has not been tested, and so is not bad.
ExitCode bisect_code_of(const suite::SuiteRun& run) {
  const auto is_bad = [](const suite::CaseResult& each) {
    return each.status == suite::CaseStatus::Failed && !each.never_started();
  };
  if (std::ranges::any_of(run.results, is_bad)) return ExitCode::Diverged;
  const suite::CaseCounts counts = suite::count_cases(run);
  const std::uint64_t good = counts[suite::CaseStatus::Passed] + counts[suite::CaseStatus::KnownFailure] +
                             counts[suite::CaseStatus::UnexpectedPass];
  return good > 0 && good + counts[suite::CaseStatus::Skipped] == counts.cases ? ExitCode::Ok : kCannotBisect;
}

ExitCode list_cases(const std::vector<suite::Case>& cases) {
  for (const suite::Case& each : cases) print(printable(each.name) + '\n');
  return cases.empty() ? ExitCode::Inconclusive : ExitCode::Ok;
}

void hold_to(suite::Baseline& baseline, bool update, const suite::Suite& suite, suite::SuiteRun& run) {
  if (!update) return baseline.judge(run, suite);
  const auto spoils_it = [](const suite::CaseResult& each) {
    return each.status == suite::CaseStatus::Error || each.never_started();
  };
  if (run.results.empty() || std::ranges::any_of(run.results, spoils_it))
    return warn(
        "the baseline is left as it was, since there is no case, one cannot be read, or the port does not "
        "start");
  baseline.update(run, suite);
}

ExitCode export_scenarios(const RunOptions& options, const std::vector<suite::CasePlan>& plans) {
  const std::string& folder = *options.export_folder;
  const suite::Exported exported =
      suite::export_cases(plans, folder, options.entry.entry(), options.with_land);
  for (const std::string& each : exported.left_out) note("left out " + each);
  if (exported.need_land > 0)
    note(fmt::format("left out {} of the land and collision; --with-land adds them",
                     counted(exported.need_land, "case")));
  print(fmt::format("wrote {} for {} to {}\n", counted(exported.scenarios, "scenario"),
                    counted(exported.cases, "case"), printable(folder)));
  if (exported.cases == 0) return ExitCode::Inconclusive;
  print(
      "Write the trace of each X.scn as X.trace in a folder, and judge them with: acreplay run --recorded "
      "FOLDER\n");
  return ExitCode::Ok;
}

ExitCode run_and_report(const RunOptions& options) {
  const suite::Shard shard = options.shard ? suite::parse_shard(*options.shard) : suite::Shard{};
  const suite::Suite suite = suite::load_suite(options.suite.folder);
  point_out_local_suite(suite);
  std::vector<suite::Case> chosen = suite::select_cases(suite, options.suite.filter);
  if (chosen.empty() && !suite.cases.empty())
    warn(
        "no case fits the --filter, --tag and --skip-tag that you gave; 'acreplay run --list' names them "
        "all");
  if (options.list) return list_cases(suite::shard_of(std::move(chosen), shard));
  if (options.export_folder)
    return export_scenarios(options, options.suite.plan(suite, suite::shard_of(std::move(chosen), shard)));
  warn_unused(options.entry.name.has_value(), "entry", "with --export; a port declares its own entry");

  // Opened first, so that a bad database does not come to light only after a long run.
  const std::string db = options.store.db.value_or(suite.settings.db.value_or(store::kDefaultStorePath));
  options.outputs.refuse_shared_files(db);
  warn_unused(options.no_db && options.store.db, "db", "without --no-db");
  std::optional<store::Store> store;
  if (!options.no_db) store = store::Store::open_or_create(db);
  std::optional<suite::Baseline> baseline;
  if (options.baseline) {
    baseline.emplace(*options.baseline, options.suite.settings.over(suite.settings.compare));
    baseline->read(options.update_baseline);
  }
  suite::SuiteRun run = run_suite(options, suite, chosen, shard);
  if (baseline) hold_to(*baseline, options.update_baseline, suite, run);
  try {
    if (store) store::judge_signoffs(*store, run);
    if (store) keep_run(*store, run);
  } catch (const InputError&) {
    options.outputs.write(run);
    throw;
  }
  options.outputs.write(run);
  return options.bisect ? bisect_code_of(run) : exit_code_of(run);
}

ExitCode run_for_bisect(const RunOptions& options) {
  try {
    return run_and_report(options);
  } catch (const InputError& error) {
    print_error(error.what());
    return kCannotBisect;
  }
}

}  // namespace

void define_run(Command& command) {
  const auto options = std::make_shared<RunOptions>();
  command.describe("Run a suite of cases, and keep the results",
                   "acreplay run\n"
                   "acreplay run my-suite --port './my-port' --label build-41 --junit junit.xml\n"
                   "git bisect run acreplay run --bisect --port './my-port' --filter walk-to-run");
  options->suite.add_to(command, "A folder with traces/ and expected/ (default: the built-in suite)");
  command.option("-j,--jobs", options->jobs, "How many cases to run at once (default: one a processor)")
      .value_name("N")
      .between(1, suite::kMostJobs);
  command.option("--shard", options->shard, "Run only shard I of N: every Nth case, from the Ith on")
      .value_name("I/N")
      .checked_by(suite::parse_shard);
  command.flag("--list", options->list, "Name the chosen cases, and run none");
  command
      .option("--export", options->export_folder, "Write every scenario that a port would get, and run none")
      .value_name("DIR")
      .excludes(command.find("--port"))
      .excludes(command.find("--recorded"));
  options->entry.add_to(command, "The entry to export for");
  command.flag("--with-land", options->with_land, "Export the cases of the land and collision too")
      .needs(command.find("--export"));
  const Option baseline =
      command.option("--baseline", options->baseline, "Fail only on what is worse than this file says")
          .value_name("FILE");
  command.flag("--update-baseline", options->update_baseline, "Write this run's results to the --baseline")
      .needs(baseline);
  command.flag("--bisect", options->bisect,
               "Exit as 'git bisect run' wants: 0 good, 1 bad, 125 cannot be tested");
  command.flag("--require-signoff", options->require_signoff,
               "Fail on a sign-off that is missing, stale or rejected");
  options->store.add_to(command, fmt::format("The database (default {})", store::kDefaultStorePath));
  command.flag("--no-db", options->no_db, "Do not store this run");
  options->outputs.add_to(command);
  command.on_run([options] { return options->bisect ? run_for_bisect(*options) : run_and_report(*options); });
}

}  // namespace acreplay::cli
