#include "cli/console.h"
#include "cli/options/lone_check.h"
#include "cli/options/run_plans.h"
#include "cli/options/settings_option.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "harness/suite/run_info.h"
#include "reports/check/check_report.h"
#include "reports/run/json.h"
#include "reports/run/terminal.h"

namespace acreplay::cli {
namespace {

struct DiffOptions {
  std::string expected, actual;
  checks::Settings settings;
  LoneCheckOption lone;
};

std::string diff_command(const checks::CheckPlan& plan) {
  if (!plan.expected) return "";
  return "acreplay diff " + shell_word(*plan.expected) + ' ' + shell_word(*plan.recorded) +
         checks::as_arguments(plan.settings);
}

void refuse_inputs(const InputFile& file, const checks::Settings& settings) {
  const InputKind kind = kind_of(file);
  if (kind != InputKind::Capture && (kind != InputKind::Scenario || settings.patterns)) return;
  throw InputError(
      file.name(), "this is " + std::string(describe(kind)) + ", not a log or trace",
      "compare a log with its replay by 'acreplay check LOG --input " + shell_word(file.name()) + "'");
}

ExitCode diff_folders(const DiffOptions& options) {
  if (options.lone.shows_every_difference())
    throw InputError("", "two folders are shown by their causes", "give two files to see every difference");
  const StoreOption& store = options.lone.store;
  checks::Settings settings = options.settings;
  settings.own_names = checks::Settings::OwnNames::Allowed;  // Only some of the pairs may have them.
  const std::vector<suite::CasePlan> plans =
      suite::plan_folder_pairs(options.expected, options.actual, settings);
  suite::SuiteRun run{.info = suite::start_run("diff", store.label, store.commit)};
  run.info.recorded = options.actual;
  std::vector<std::string> checks(plans.size());
  run_plans(run, plans,
            {.for_the_store = store.db.has_value(),
             .command_for = [](const suite::CasePlan& plan) { return diff_command(plan.check); },
             .see =
                 [&](std::size_t index, const suite::CaseRun& each) {
                   if (options.lone.json && !each.checks.outcomes.empty())
                     checks[index] = check_report::checks_json(each.checks);
                 }});
  print(options.lone.json ? run_report::folder_diff_json(run, checks)
                          : run_report::render_run(run, output_style(), options.lone.length()));
  keep_if_asked(store, run);
  if (const std::uint64_t errors = suite::count_cases(run)[suite::CaseStatus::Error])
    print_error(counted(errors, "pair") + " could not be read");
  return exit_code_of(run);
}

ExitCode diff(const DiffOptions& options) {
  if (options.expected == "-" && options.actual == "-") {
    throw InputError("", "standard input can be only one of the two sides", "save the other to a file");
  }
  const InputFile expected(options.expected), actual(options.actual);
  if (expected.is_folder() != actual.is_folder()) {
    throw InputError((expected.is_folder() ? expected : actual).name(),
                     "this is a folder, and the other side is a file", "give two files or two folders");
  }
  if (expected.is_folder()) return diff_folders(options);
  for (const InputFile* file : {&expected, &actual}) refuse_inputs(*file, options.settings);
  suite::CasePlan plan = suite::plan_lone_case(options.expected, options.settings);
  plan.check.opened = {{options.expected, expected}, {options.actual, actual}};
  plan.files.input = plan.check.expected.emplace(options.expected);
  plan.check.recorded = options.actual;
  return options.lone.run(plan, "diff", diff_command(plan.check));
}

}  // namespace

void define_diff(Command& command) {
  const auto options = std::make_shared<DiffOptions>();
  command.describe(
      "Compare two logs or traces; or two folders of them, by cause",
      "acreplay diff retail.log mine.trace\nacreplay diff walk.trace mine.trace --level behaviour --unified\n"
      "acreplay diff expected my-traces --rules examples/ace.rules");
  command.option("EXPECTED", options->expected, "The log or trace that is right, or a folder of them")
      .required();
  command.option("ACTUAL", options->actual, "The one to test, or a folder of them").required();
  options->settings.own_names = checks::Settings::OwnNames::IfTheLogsHaveThem;
  add_settings(command, options->settings, checks::kFilterSettings | checks::kLogSettings);
  options->lone.add_to(command);
  command.on_run([options] { return diff(*options); });
}

}  // namespace acreplay::cli
