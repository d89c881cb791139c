#include "cli/options/lone_check.h"

#include "cli/console.h"
#include "cli/progress.h"
#include "decoders/platform/shell.h"
#include "harness/suite/run_info.h"
#include "reports/check/alignment_view.h"
#include "reports/check/check_report.h"
#include "reports/run/case_record.h"

namespace acreplay::cli::inline options {
namespace {

void show(const LoneCheckOption& option, const checks::CheckRun& checks, const std::string& command) {
  if (option.json) return print(check_report::checks_json(checks));
  const auto aligned = std::ranges::find_if(checks.outcomes, [](const checks::Outcome& each) {
    return std::holds_alternative<checks::TraceCheck>(each.details);
  });
  const checks::TraceCheck* check =
      aligned == checks.outcomes.end() ? nullptr : &std::get<checks::TraceCheck>(aligned->details);
  if (option.shows_every_difference() && check != nullptr) {
    const check_report::AlignmentView view{option.side_by_side,
                                           option.context.value_or(check_report::AlignmentView().context),
                                           check->explanation.numbering};
    check_report::write_alignment(check->comparison, view, output_style(), print);
  } else if (option.shows_every_difference()) {
    warn(
        "-u, -y and --context are not used: they apply only where two traces, or a trace and a scenario's "
        "replay, are compared");
  }
  print(check_report::render_checks(checks, output_style(), option.length(),
                                    option.shows_every_difference() ? "" : command));
}

}  // namespace

void LoneCheckOption::add_outputs_to(Command& command) {
  command.flag("--json", json, "Print one JSON object");
  command.flag("-v,--verbose", verbose,
               "Give the details, all that was assumed, and how to accept a difference");
  store.add_to(command);
}

void LoneCheckOption::add_to(Command& command) {
  add_outputs_to(command);
  const Option as_json = command.find("--json");
  const Option as_unified =
      command.flag("-u,--unified", unified, "Show every difference, one side under the other")
          .excludes(as_json);
  command.flag("-y,--side-by-side", side_by_side, "Show every difference, in two columns")
      .excludes(as_json)
      .excludes(as_unified);
  command.option("--context", context, "Show every difference, with this many equal calls around it (3)")
      .value_name("N")
      .excludes(as_json);
}

ExitCode LoneCheckOption::run(suite::CasePlan plan, const std::string& kind,
                              const std::string& command) const {
  ProgressBar bar("checking");
  const suite::CaseRun run{&plan, checks::Checker(checks::engine_options_of(plan.check.settings))
                                      .run(plan.check, {bar.warner(), bar.hook(), 0})};
  bar.wipe();
  if (run.checks.outcomes.empty()) {
    throw InputError(plan.files.input,
                     "this scenario has no expect or forbid line, so there is nothing to check it by",
                     "add some, or give what it should lead to: acreplay check LOG --input " +
                         shell_word(plan.files.name));
  }
  std::ranges::for_each(run.checks.unused_settings, warn);
  show(*this, run.checks, command);

  suite::SuiteRun kept;
  if (store.db) {
    kept.info = suite::start_run(kind, store.label, store.commit);
    kept.info.port = plan.check.settings.port.value_or("");
    if (plan.check.recorded) kept.info.recorded = plan.check.open(*plan.check.recorded).name();
    suite::note_data(kept.info, {&plan, 1});
    kept.results = {run_report::record_case(run, true)};
    kept.results[0].command = command;
    kept.results[0].shard = 1;
  }
  keep_if_asked(store, kept);
  return exit_code(run.checks.verdict());
}

const InputFile& open_for(suite::CasePlan& plan, const std::string& name) {
  return plan.check.opened.try_emplace(name, name).first->second;
}

}  // namespace acreplay::cli::inline options
