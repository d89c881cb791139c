#include <atomic>
#include <filesystem>
#include <memory>
#include <thread>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/ci_option.h"
#include "cli/options/store_option.h"
#include "cli/options/suite_option.h"
#include "cli/progress.h"
#include "decoders/io/text.h"
#include "harness/suite/run_info.h"
#include "reports/run/case_record.h"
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
  std::optional<std::string> shard;
  bool list = false, bisect = false, no_db = false, require_signoff = false;
};

void point_out_local_suite(const Suite& suite) {
  std::error_code ignored;
  if (suite.built_in && std::filesystem::is_directory("traces", ignored) &&
      !std::filesystem::equivalent(".", suite.folder, ignored)) {
    note("this runs the built-in suite; for the one in this folder, write 'acreplay run .'");
  }
}

std::vector<CaseResult> run_plans(std::span<const CasePlan> plans, const Subject& subject, std::uint32_t jobs,
                                  const SuiteOption& suite) {
  std::vector<CaseResult> results(plans.size());
  std::vector<std::vector<std::string>> warnings(plans.size());
  std::atomic<std::uint64_t> done = 0;
  ProgressBar bar("running " + counted(plans.size(), "case"));
  run_cases(plans, subject, jobs, [&](std::size_t index, const CaseRun& run) {
    results[index] = record_case(run);
    if (results[index].status != CaseStatus::Passed)
      results[index].command = suite.command_for(results[index].name);
    // What the built-in suite's files are like is nothing that a user could mend.
    if (suite.folder || results[index].status != CaseStatus::Passed) warnings[index] = run.warnings;
    bar.update(++done, plans.size());
  });
  bar.wipe();
  for (const std::vector<std::string>& of_case : warnings) std::ranges::for_each(of_case, warn);
  return results;
}

SuiteRun run_suite(const RunOptions& options, const Suite& suite, std::vector<Case> chosen, Shard shard) {
  const Subject subject = options.suite.subject_for(suite);
  SuiteRun run{.info = start_run("run", options.store.label, options.store.commit, shard),
               .orphans = suite.orphans,
               .requires_signoff = options.require_signoff || suite.settings.require_signoff};
  run.info.suite = suite.built_in ? "" : suite.folder;
  run.info.selection_hash = hash_of_selection(chosen);
  run.info.port = subject.engine.port.value_or("");
  run.info.recorded = subject.recorded.value_or("");
  const std::vector<CasePlan> plans = options.suite.plan(suite, shard_of(std::move(chosen), shard));
  note_data(run.info, plans);
  const std::uint32_t jobs =
      options.jobs.value_or(suite.settings.jobs.value_or(std::thread::hardware_concurrency()));
  run.results = run_plans(plans, subject, jobs, options.suite);
  run.info.seconds = static_cast<double>(now_in_millis() - run.info.started) / 1000;
  return run;
}

ExitCode exit_code_of(const SuiteRun& run, bool bisect) {
  const CaseCounts counts = count_cases(run);
  if (!bisect) return counts[CaseStatus::Error] > 0 ? ExitCode::CouldNotRun : exit_code(run.verdict());
  if (counts[CaseStatus::Failed] > 0) return ExitCode::Diverged;
  const std::uint64_t good =
      counts[CaseStatus::Passed] + counts[CaseStatus::KnownFailure] + counts[CaseStatus::UnexpectedPass];
  return good > 0 && good + counts[CaseStatus::Skipped] == counts.cases ? ExitCode::Ok : kCannotBisect;
}

ExitCode list_cases(const std::vector<Case>& cases) {
  for (const Case& each : cases) print(printable(each.name) + '\n');
  return cases.empty() ? ExitCode::Inconclusive : ExitCode::Ok;
}

ExitCode run_and_report(const RunOptions& options) {
  const Shard shard = options.shard ? parse_shard(*options.shard) : Shard{};
  const Suite suite = load_suite(options.suite.folder);
  point_out_local_suite(suite);
  std::vector<Case> chosen = select_cases(suite, options.suite.filter);
  if (options.list) return list_cases(shard_of(std::move(chosen), shard));

  // Opened first, so that a bad database does not come to light only after a long run.
  std::optional<Store> store;
  if (!options.no_db) {
    store = Store::open_or_create(options.store.db.value_or(suite.settings.db.value_or(kDefaultStorePath)));
  }
  SuiteRun run = run_suite(options, suite, std::move(chosen), shard);
  try {
    if (store) judge_signoffs(*store, run);
    if (store) keep_run(*store, run);
  } catch (const InputError&) {
    options.outputs.write(run);
    throw;
  }
  options.outputs.write(run);
  return exit_code_of(run, options.bisect);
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
      .between(1, kMostJobs);
  command.option("--shard", options->shard, "Run only the Ith of N shares, with I from 1").value_name("I/N");
  command.flag("--list", options->list, "Name the chosen cases, and run none");
  command.flag("--bisect", options->bisect,
               "Exit as 'git bisect run' wants: 0 good, 1 bad, 125 cannot be tested");
  command.flag("--require-signoff", options->require_signoff,
               "Fail on a sign-off that is missing, stale or rejected");
  options->store.add_to(command, std::string("The database (default ") + kDefaultStorePath + ')');
  command.flag("--no-db", options->no_db, "Do not store this run");
  options->outputs.add_to(command);
  command.on_run([options] { return options->bisect ? run_for_bisect(*options) : run_and_report(*options); });
}

}  // namespace acreplay::cli
