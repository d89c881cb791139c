#include "viewer/signoff/walk.h"

#include <fmt/format.h>

#include "decoders/io/hash.h"
#include "decoders/io/text.h"
#include "decoders/trace/call_hash.h"
#include "harness/port/port_engine.h"
#include "harness/suite/case_run.h"
#include "reports/store/signoffs.h"
#include "viewer/draw/pictures.h"
#include "viewer/draw/window.h"

namespace acreplay::viewer::inline signoff {
namespace {

struct DueCase {
  const suite::CasePlan* plan;
  Scenario scenario;
  std::string trace_hash;
  suite::SignOffState state;
};

// The hash is that of the very run which `acreplay run` makes, so that it finds the approval fresh.
DueCase run_for_signoff(const suite::CasePlan& plan, checks::Checker& checker, const store::Store& store) {
  suite::CaseRun run = suite::run_case(checker, plan);
  const std::string& name = plan.files.name;
  if (!run.checks.scenario || !run.checks.replay || run.checks.replay->failure ||
      run.checks.replay->skip_reason()) {
    throw InputError(name, "this case cannot be shown: " + suite::judge_case(run).message,
                     "mend it, or choose the others with --case");
  }
  const std::string hash = hash_of_calls(run.checks.replay->trace);
  return {&plan, std::move(*run.checks.scenario), hash, store::signoff_state(store, name, hash)};
}

class Walk {
 public:
  Walk(const store::Store& store, const WalkOptions& options)
      : store_(store),
        options_(options),
        window_(options.size),
        port_(options.engine.port ? port::make_engine(options.engine) : nullptr) {}

  // False if the person has quit.
  bool review(const DueCase& due, const std::string& position) {
    const suite::Case& files = due.plan->files;
    Show show = make_show(due.scenario, {.data = due.plan->check.data,
                                         .port = port_.get(),
                                         .compare = due.plan->check.options,
                                         .source_lines = scenario_lines(InputFile(files.input))});
    show.name = files.name;
    for (const std::string& warning : show.warnings) options_.warn(warning);
    const Poser poser(*show.clips, {show.data.dat(), options_.setups});
    Player player(show);
    Review review{fmt::format("Sign-off {}: now {}", position, name_of(due.state)),
                  files.settings.description};
    Controls controls{player, &review};
    window_.run(controls, poser);
    if (!review.decision) return false;
    if (review.decision == Decision::Skip) {
      options_.report("skipped   " + printable(files.name));
    } else {
      record(due, review, contact_sheet_png(window_.painter(), Player(show), poser, std::nullopt));
    }
    return !controls.quit;
  }

 private:
  void record(const DueCase& due, const Review& review, const std::string& sheet) const {
    const bool approved = review.decision == Decision::Approve;
    store::add_signoff(store_, {due.plan->files.name, approved, review.note, options_.who, options_.build,
                                due.trace_hash, hash_of(sheet), sheet});
    options_.report(
        printable(fmt::format("{}  {}{}{}", approved ? "approved" : "rejected", due.plan->files.name,
                              review.note.empty() ? "" : ": ", review.note)));
  }

  const store::Store& store_;
  const WalkOptions& options_;
  Window window_;
  std::unique_ptr<Engine> port_;
};

}  // namespace

void walk_through_signoffs(std::span<const suite::CasePlan> plans, const store::Store& store,
                           const WalkOptions& options) {
  std::vector<DueCase> due;
  checks::Checker checker(options.engine);
  for (const suite::CasePlan& plan : plans) {
    DueCase one = run_for_signoff(plan, checker, store);
    if (one.state != suite::SignOffState::Approved || options.includes_approved)
      due.push_back(std::move(one));
  }
  if (due.empty()) {
    return options.report(fmt::format("Nothing to look at: {} approved. --all shows them again.",
                                      counted(plans.size(), "case is", "cases are")));
  }
  Walk walk(store, options);
  for (std::size_t i = 0; i < due.size(); ++i) {
    if (walk.review(due[i], fmt::format("{} of {}", i + 1, due.size()))) continue;
    return options.report("Stopped early; the rest are as they were.");
  }
}

}  // namespace acreplay::viewer::inline signoff
