#include <fmt/format.h>

#include <memory>

#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/report/report.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "reports/run/json.h"
#include "reports/run/regression_draft.h"

namespace acreplay::cli::inline report {
namespace {

struct FileOptions {
  ReportOption report;
  std::optional<std::string> name, run, title;
  std::optional<std::uint32_t> id;
  checks::Settings engine;
};

// For a named case, the newest run in which it diverged.
suite::RunInfo run_to_file(const store::Store& store, const FileOptions& options) {
  if (options.run || !options.name) return store::find_run(store, options.run.value_or("latest"));
  const store::CaseHistory history = store::load_history(store, store::find_case_name(store, *options.name));
  for (auto entry = history.entries.rbegin(); entry != history.entries.rend(); ++entry) {
    if (entry->result.divergence) return entry->run;
  }
  throw InputError(store.path(), in_quotes(history.name) + " has not diverged in any stored run",
                   "there is nothing to file");
}

std::vector<const suite::CaseResult*> examples_to_file(const store::Store& store, const suite::SuiteRun& run,
                                                       const FileOptions& options) {
  std::vector<const suite::CaseResult*> examples;
  if (!options.name) {
    for (const suite::FailureGroup& group : suite::group_failures(run)) examples.push_back(group.example);
    if (examples.size() > 1 && options.title) {
      throw InputError("--title", "this run has " + counted(examples.size(), "cause"),
                       "name the case that the title is for");
    }
    return examples;
  }
  const suite::CaseResult* result = run.find(store::find_case_name(store, *options.name));
  if (result == nullptr || !result->divergence) {
    throw InputError(
        store.path(),
        fmt::format("{} did not diverge in {}", in_quotes(*options.name), in_quotes(run.info.build())),
        "'acreplay report history' shows where it did");
  }
  return {result};
}

checks::Settings engine_to_shrink_with(const store::Store& store, const suite::RunInfo& run,
                                       checks::Settings engine) {
  if (engine.port || run.port.empty()) return engine;
  if (run.port_seal == store.seal_of(run.port)) {
    engine.port = run.port;
  } else {
    note("this run was stored elsewhere, so its port is not started unasked; to shrink, add --port " +
         shell_word(run.port));
  }
  return engine;
}

run_report::FiledRegression file_one(const store::Store& store, const suite::SuiteRun& run,
                                     const suite::CaseResult& example, const FileOptions& options) {
  store::Regression regression = run_report::outline_regression(store, run, example);
  const bool is_new = !store::find_regression(store, regression.cause);
  if (is_new) {
    regression.title = options.title.value_or(regression.title);
    run_report::add_reproduction(regression, store, run.info, example,
                                 engine_to_shrink_with(store, run.info, options.engine));
  }
  regression = store::add_regression(store, regression);
  note(fmt::format("{} regression {}: {}", is_new ? "filed as" : "already filed as", regression.id,
                   regression.title));
  return {std::move(regression), is_new};
}

std::vector<run_report::FiledRegression> file_regressions(const FileOptions& options) {
  const store::Store store = store::Store::open_to_change(options.report.db);
  const suite::SuiteRun run = store::load_run(store, run_to_file(store, options));
  std::vector<run_report::FiledRegression> filed;
  for (const suite::CaseResult* example : examples_to_file(store, run, options)) {
    if (example->never_started()) {
      warn("the port could not start in " + run.info.build() +
           ", which is no regression; mend its command, and run again");
      continue;
    }
    filed.push_back(file_one(store, run, *example, options));
  }
  if (suite::group_failures(run).empty() && filed.empty())
    note("nothing failed in " + run.info.build() + ", so there is nothing to file");
  return filed;
}

std::vector<run_report::FiledRegression> filed_earlier(const std::string& db, std::int64_t id) {
  for (store::Regression& regression : store::list_regressions(store::Store::open_to_read(db))) {
    if (regression.id == id) return {{std::move(regression), false}};
  }
  throw InputError(db, fmt::format("there is no regression {}", id), "'acreplay report list' shows them");
}

ExitCode report_file(const FileOptions& options) {
  const auto filed = options.id ? filed_earlier(options.report.db, *options.id) : file_regressions(options);
  std::string markdown;
  for (const run_report::FiledRegression& each : filed)
    markdown += (markdown.empty() ? "" : "\n---\n\n") + run_report::regression_markdown(each.regression);
  print(options.report.json ? run_report::filed_json(filed) : markdown);
  return ExitCode::Ok;
}

}  // namespace

void define_report_file(Command command) {
  const auto options = std::make_shared<FileOptions>();
  command.describe(
      "Record a regression, and print it as Markdown for a tracker",
      "acreplay report file\nacreplay report file walk-to-run --title 'The run key is ignored' > bug.md");
  const Option name =
      command.option("CASE", options->name, "A failing case (default: one for each cause in the run)");
  command.option("--run", options->run, std::string(kRunHelp) + " (default: the newest in which it failed)")
      .value_name("RUN");
  command.option("--title", options->title, "The title (default: the cause)").value_name("TEXT");
  command.option("--id", options->id, "File nothing, but print this regression again")
      .value_name("N")
      .excludes(name);
  add_settings(command, options->engine, checks::kPortSettings);
  options->report.add_to(command);
  command.on_run([options] { return report_file(*options); });
}

}  // namespace acreplay::cli::inline report
