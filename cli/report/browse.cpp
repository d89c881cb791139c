#include <fmt/format.h>

#include <memory>

#include "cli/console.h"
#include "cli/options/ci_option.h"
#include "cli/options/run_plans.h"
#include "cli/report/report.h"
#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "harness/suite/new_suite.h"
#include "reports/run/json.h"

namespace acreplay::cli::inline report {
namespace {

struct ListOptions {
  ReportOption report;
  std::optional<std::uint32_t> last;
  std::optional<std::string> label;
};

ExitCode report_list(const ListOptions& options) {
  const store::Store store = store::Store::open_to_read(options.report.db);
  std::vector<suite::RunInfo> infos = store::list_runs(store);
  if (options.label)
    std::erase_if(infos, [&](const suite::RunInfo& info) { return info.label != *options.label; });
  std::vector<run_report::ListedRun> runs;
  for (const suite::RunInfo& info :
       std::span(infos).last(std::min<std::size_t>(infos.size(), options.last.value_or(UINT32_MAX)))) {
    const suite::SuiteRun run = store::load_run(store, info);
    runs.push_back({info, suite::count_cases(run), run.verdict()});
  }
  const std::vector<store::Regression> regressions = store::list_regressions(store);
  if (options.report.json) {
    print(run_report::run_list_json(runs, regressions));
  } else {
    print(run_report::render_run_list(runs, output_style()));
    if (!regressions.empty()) print('\n' + run_report::render_regression_list(regressions, output_style()));
  }
  return ExitCode::Ok;
}

struct ShowOptions {
  ReportOption report;
  std::string run = "latest";
  std::optional<std::string> name, extract;
  CiOption outputs;
  bool exit_with_verdict = false;
};

void extract_case(const std::string& folder, const suite::RunInfo& run, const suite::CaseResult& result) {
  for (const suite::PlacedFile& file : suite::write_kept_case(folder, result)) note("wrote " + file.path);
  const std::string port = run.port.empty() ? "" : " --port " + shell_word(run.port);
  if (run.kind != "diff") note(fmt::format("to reproduce it: acreplay run {}{}", shell_word(folder), port));
}

void show_case(const store::Store& store, const suite::SuiteRun& run, const ShowOptions& options) {
  const std::string name = store::find_case_name(store, *options.name);
  if (run.find(name) == nullptr) {
    throw InputError(store.path(),
                     fmt::format("{} did not run {}", in_quotes(run.info.build()), in_quotes(name)),
                     "'acreplay report history' shows the runs that did");
  }
  suite::CaseResult result = *run.find(name);
  result.files = store::load_kept_files(store, run.info.id, name);
  print(options.outputs.json ? run_report::case_json(run, result)
                             : run_report::render_case(run, result, output_style()));
  if (options.extract) extract_case(*options.extract, run.info, result);
}

ExitCode report_show(const ShowOptions& options) {
  if (options.extract && !options.name)
    throw InputError("--extract", "it needs a case", "write: report show RUN CASE --extract DIR");
  options.outputs.refuse_shared_files(options.report.db);
  const store::Store store = store::Store::open_to_read(options.report.db);
  suite::SuiteRun run = store::load_run(store, store::find_run(store, options.run));
  if (options.name) {
    show_case(store, run, options);
    const suite::CaseResult& result = *run.find(store::find_case_name(store, *options.name));
    return options.exit_with_verdict
               ? exit_code_of(
                     {.results = {result}, .requires_signoff = run.requires_signoff, .is_one_shard = true})
               : ExitCode::Ok;
  }
  for (suite::CaseResult& result : run.results) {
    if (!result.divergence) continue;
    for (const char* role : {suite::kept::kReport, suite::kept::kBrief})
      result.files[role] = store::load_kept_file(store, run.info.id, result.name, role);
  }
  options.outputs.write(run);
  if (options.exit_with_verdict) return exit_code_of(run);
  return run.lacks_shards() ? ExitCode::Inconclusive : ExitCode::Ok;
}

struct CompareRunsOptions {
  ReportOption report;
  std::optional<std::string> before;
  std::string after = "latest";
};

ExitCode report_compare(const CompareRunsOptions& options) {
  const store::Store store = store::Store::open_to_read(options.report.db);
  const suite::SuiteRun after = store::load_run(store, store::find_run(store, options.after));
  const suite::SuiteRun before =
      store::load_run(store, options.before ? store::find_run(store, *options.before)
                                            : store::find_run_before(store, after.info));
  const suite::RunComparison comparison = suite::compare_runs(before, after);
  print(options.report.json ? run_report::run_comparison_json(comparison)
                            : run_report::render_run_comparison(comparison, output_style()));
  return exit_code(comparison.verdict());
}

struct HistoryOptions {
  ReportOption report;
  std::string name;
};

ExitCode report_history(const HistoryOptions& options) {
  const store::Store store = store::Store::open_to_read(options.report.db);
  const store::CaseHistory history = store::load_history(store, store::find_case_name(store, options.name));
  print(options.report.json ? run_report::history_json(history)
                            : run_report::render_history(history, output_style()));
  return ExitCode::Ok;
}

}  // namespace

void define_report_list(Command command) {
  const auto options = std::make_shared<ListOptions>();
  command.describe("List the stored runs, and the regressions", "acreplay report list --last 10");
  command.option("--last", options->last, "Only the newest N runs").value_name("N");
  command.option("--label", options->label, "Only the runs of this label").value_name("BUILD");
  options->report.add_to(command);
  command.on_run([options] { return report_list(*options); });
}

void define_report_show(Command command) {
  const auto options = std::make_shared<ShowOptions>();
  command.describe("Show a stored run, or one of its cases",
                   "acreplay report show\nacreplay report show build-41 walk-to-run --extract repro");
  command.option("RUN", options->run, kRunHelp);
  command.option("CASE", options->name, "A case's name, or the last part of it");
  command
      .option("--extract", options->extract, "Write the failing case's files, as they were then, as a suite")
      .value_name("DIR");
  command.flag("--exit-code", options->exit_with_verdict,
               "Exit as 'run' would have: 1 if it diverged, 2 for an error, 3 if inconclusive");
  options->report.add_db_to(command);
  options->outputs.add_to(command);
  command.on_run([options] { return report_show(*options); });
}

void define_report_compare(Command command) {
  const auto options = std::make_shared<CompareRunsOptions>();
  command.describe("Say what broke, was mended or changed from one run to another; exit 1 if anything broke",
                   "acreplay report compare build-40 build-41");
  command.option("A", options->before, std::string(kRunHelp) + " (default: the last whole run before B)");
  command.option("B", options->after, "The same (default latest)");
  options->report.add_to(command);
  command.on_run([options] { return report_compare(*options); });
}

void define_report_history(Command command) {
  const auto options = std::make_shared<HistoryOptions>();
  command.describe("Show a case's verdict over the builds, and where it broke",
                   "acreplay report history walk-to-run");
  command.option("CASE", options->name, "A case's name, or the last part of it").required();
  options->report.add_to(command);
  command.on_run([options] { return report_history(*options); });
}

}  // namespace acreplay::cli::inline report
