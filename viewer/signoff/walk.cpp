#include "viewer/signoff/walk.h"

#include <fmt/format.h>

#include "decoders/io/hash.h"
#include "decoders/io/text.h"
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
  suite::ProbedReplay probed;
  suite::CaseResult result;
};

// The hashes are those that `acreplay run` makes, so that it finds the approval fresh. And it is this very
// replay that is shown, even if the port is built anew meanwhile.
DueCase run_for_signoff(const suite::CasePlan& plan, checks::Checker& checker, const store::Store& store) {
  suite::CaseRun run = suite::run_case(checker, plan);
  suite::CaseResult result = suite::judge_case(run);
  if (!run.checks.scenario || !run.checks.replay || run.checks.replay->failure ||
      run.checks.replay->skip_reason()) {
    throw InputError(result.name, "this case cannot be shown: " + result.message,
                     "mend it, or choose the others with --case");
  }
  suite::ProbedReplay probed = suite::replay_with_probes(*run.checks.scenario, plan.check.data,
                                                         checker.port(), plan.check.options.object);
  result.poses = suite::shown_poses_of(probed, plan);
  store::judge_signoff(store, result);
  return {&plan, std::move(*run.checks.scenario), std::move(probed), std::move(result)};
}

class Walk {
 public:
  Walk(const store::Store& store, const WalkOptions& options, Engine* port)
      : store_(store), options_(options), window_(options.size), port_(port) {}

  // False if the person has quit.
  bool review(const DueCase& due, const std::string& position) {
    const suite::Case& files = due.plan->files;
    Show show = make_show(due.scenario, {.data = due.plan->check.data,
                                         .port = port_,
                                         .compare = due.plan->check.options,
                                         .source_lines = scenario_lines(InputFile(files.input)),
                                         .probed = due.probed});
    show.name = files.name;
    for (const std::string& warning : show.warnings) options_.warn(warning);
    const Poser poser(*show.clips, {show.data.dat(), options_.setups});
    Player player(show);
    Review review{fmt::format("Sign-off {}: {}", position, name_of(due.result.signoff)),
                  files.settings.description};
    if (due.result.reviewer) review.description += " Its sign-off is " + due.result.signoff_words();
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
    store::add_signoff(store_, {.case_name = due.result.name,
                                .approved = approved,
                                .note = review.note,
                                .who = options_.who,
                                .build = options_.build,
                                .trace_hash = due.result.trace_hash,
                                .shown_hash = hash_of(sheet),
                                .sheet_png = sheet,
                                .poses_hash = due.result.poses.hash});
    options_.report(
        printable(fmt::format("{}  {}{}{}", approved ? "approved" : "rejected", due.plan->files.name,
                              review.note.empty() ? "" : ": ", review.note)));
  }

  const store::Store& store_;
  const WalkOptions& options_;
  Window window_;
  Engine* port_;
};

}  // namespace

void walk_through_signoffs(std::span<const suite::CasePlan> plans, const store::Store& store,
                           const WalkOptions& options) {
  std::vector<DueCase> due;
  checks::Checker checker(options.engine);
  for (const suite::CasePlan& plan : plans) {
    DueCase one = run_for_signoff(plan, checker, store);
    if (one.result.signoff != suite::SignOffState::Approved || options.includes_approved)
      due.push_back(std::move(one));
  }
  if (due.empty()) {
    return options.report(fmt::format("Nothing to look at: {} approved. --all shows them again.",
                                      counted(plans.size(), "case is", "cases are")));
  }
  Walk walk(store, options, checker.port());
  for (std::size_t i = 0; i < due.size(); ++i) {
    if (walk.review(due[i], fmt::format("{} of {}", i + 1, due.size()))) continue;
    return options.report("Stopped early; the rest are as they were.");
  }
}

}  // namespace acreplay::viewer::inline signoff
