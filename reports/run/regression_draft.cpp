#include "reports/run/regression_draft.h"

#include <fmt/format.h>

#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/fuzz/shrink.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "harness/suite/case_plan.h"
#include "harness/suite/new_suite.h"
#include "reports/check/check_report.h"
#include "reports/run/regression_draft.h"
#include "reports/store/runs.h"

namespace acreplay::run_report {
namespace {

// Walks back through the builds in which the case had this cause, to the last in which it matched.
void find_builds(store::Regression& regression, const store::CaseHistory& history) {
  bool in_spell = true;
  for (auto entry = history.entries.rbegin(); entry != history.entries.rend(); ++entry) {
    if (entry->run.is_bisecting) continue;
    const store::BuildName name{entry->run.build(), entry->run.commit};
    if (entry->result.verdict() == Verdict::Match) {
      regression.last_good = name;
      return;
    }
    if (entry->result.divergence) in_spell &= entry->result.divergence->cause == regression.cause;
    if (entry->result.divergence && in_spell) regression.first_bad = name;
  }
}

std::string command_against_core(const checks::CheckPlan& plan, const checks::Settings& port) {
  const checks::Settings& own = plan.settings;
  const checks::Settings data{.data = plan.data.is_built_in() ? checks::kBuiltInData : plan.data.path()};
  const checks::Settings filters{
      .level = own.level,
      .only = own.only,
      .ignore = own.ignore,
      .object = own.object,
      .rules = own.rules ? checks::Settings::Text("THE-SUITES-RULES") : std::nullopt};
  return fmt::format(
      "acreplay replay {0}{1} -o regression.trace &&\nacreplay check regression.trace --input {0}{2}",
      kRegressionScenarioName, checks::as_arguments(data),
      checks::as_arguments(data.over(port).over(filters)));
}

std::string report_against_core(const std::string& scenario, checks::CheckPlan plan,
                                const checks::Settings& port) {
  const TempDir folder;
  plan.input = folder / kRegressionScenarioName;
  plan.evidence = plan.expected = std::nullopt;
  write_file(*plan.input, scenario);
  std::string report =
      check_report::render_checks(checks::Checker(checks::engine_options_of(port)).run(plan));
  for (std::size_t at = 0; (at = report.find(folder / "")) != std::string::npos;)
    report.erase(at, (folder / "").size());
  return report;
}

// Returns why it could not; empty if it did.
std::string try_to_shrink(store::Regression& regression, const suite::CaseResult& example,
                          const checks::Settings& engine) {
  const TempDir folder;
  suite::write_kept_case(folder.path(), example);
  const suite::Suite suite = suite::load_suite(folder.path());
  checks::CheckPlan plan = suite::plan_cases(suite, suite.cases).at(0).check;
  // A capture shows only what its probes ask, and its cause is not named as that of two traces is.
  const bool is_of_probes = example.from_capture && !example.files.contains(suite::kept::kExcerpt);
  if (is_of_probes) {
    plan.options.level = Level::Behaviour;
    plan.settings.level = name_of(Level::Behaviour);
  }
  const Scenario whole = sources::load_scenario(InputFile(*plan.input), {plan.data});
  const std::unique_ptr<Engine> port = port::make_engine(checks::engine_options_of(engine));
  fuzzing::PortTrial trial(*port, plan.data, plan.options);
  const auto finding = trial.run(whole).finding;
  if (!finding) return "the port no longer differs from the built-in core here";
  const auto [repeatability, smallest] = fuzzing::shrink(whole, *finding, trial);
  if (repeatability != fuzzing::Repeatability::Repeats)
    return repeatability == fuzzing::Repeatability::OnlyRounding
               ? "the divergence comes and goes with rounding"
               : "the port does not answer alike twice";
  // The cause of an unmet expect line was itself found beside the core.
  const bool is_of_lines =
      !example.files.contains(suite::kept::kExcerpt) && example.divergence->signature != regression.cause;
  if (!is_of_probes && !is_of_lines && finding->signature() != example.divergence->signature)
    return "the port now differs from the built-in core in another way";
  regression.scenario = scenario_text(smallest.scenario);
  const Scenario shrunk = sources::parse_scenario(kRegressionScenarioName, regression.scenario, plan.data);
  regression.scenario_note =
      fmt::format("Shrunk from {} to {}, against the built-in core.", counted(whole.steps.size(), "step"),
                  with_commas(shrunk.steps.size()));
  regression.divergence = report_against_core(regression.scenario, plan, engine);
  regression.command = command_against_core(plan, engine);
  return "";
}

// The report of a capture may name its addresses, so only the two calls are given.
std::string stored_divergence(const suite::CaseResult& example) {
  if (!example.from_capture && example.files.contains(suite::kept::kReport))
    return example.files.at(suite::kept::kReport);
  const suite::CaseDivergence& first = *example.divergence;
  return labelled_row("cause", first.title) + labelled_row("expected", first.expected.text) +
         labelled_row("actual", first.actual.text);
}

void add_unshrunk(store::Regression& regression, const suite::RunInfo& run, const suite::CaseResult& example,
                  const std::string& why) {
  constexpr std::size_t kMostLines = 400;  // Trackers refuse much more.
  regression.divergence = stored_divergence(example);
  regression.command =
      example.from_capture && run.kind != "run" ? "acreplay " + run.kind + " YOUR-CAPTURE" : example.command;
  regression.scenario.clear();
  const auto kept_text = example.files.find(suite::kept::kScenario);
  if (kept_text == example.files.end()) {
    regression.scenario_note =
        example.files.contains(suite::kept::kTransitions)
            ? "It is a table of transitions. 'acreplay report show --extract' gives the rows that differ."
            : "There is none: this case has no scenario of its own.";
    return;
  }
  const std::vector<std::string_view> lines = split(kept_text->second, '\n');
  const std::size_t cut = example.from_capture ? 0 : example.divergence->input_line;
  const std::size_t count = cut == 0 ? lines.size() : std::min(cut, lines.size());
  if (count > kMostLines) {
    regression.scenario_note =
        fmt::format("Too long to show, and not shrunk: {}. 'acreplay report show --extract' gives it.", why);
    return;
  }
  for (const std::string_view line : std::span(lines).first(count))
    regression.scenario.append(line).push_back('\n');
  regression.scenario_note =
      fmt::format("{}ot shrunk: {}.", cut == 0 ? "N" : "It ends at the line that diverged, but is n", why);
}

}  // namespace

store::Regression outline_regression(const store::Store& store, const suite::SuiteRun& run,
                                     const suite::CaseResult& example) {
  store::Regression regression{
      .cause = example.divergence.value().cause,
      .title = example.divergence->title,
      .as_of = run.info.started,
      .example = example.name,
      .level = example.level,

      .tested = run.info.tested_kind(),
      .events = {{run.info.started, store::RegressionChange::Filed, run.info.build()}}};
  find_builds(regression, store::load_history(store, example.name, run.info.id));
  for (const suite::CaseResult& result : run.results) {
    if (result.divergence && result.divergence->cause == regression.cause)
      regression.cases[result.name] = store::conditions_of(store, run.info.id, result);
  }
  return regression;
}

void add_reproduction(store::Regression& regression, const store::Store& store, const suite::RunInfo& run,
                      const suite::CaseResult& example, const checks::Settings& engine) {
  suite::CaseResult kept_case = example;
  kept_case.files = store::load_kept_files(store, run.id, example.name);
  std::string why = "that takes the port, which --port names";
  if (engine.port && kept_case.files.contains(suite::kept::kScenario)) {
    try {
      why = try_to_shrink(regression, kept_case, engine);
    } catch (const InputError& error) {
      why = error.problem();
    }
  }
  if (!why.empty()) add_unshrunk(regression, run, kept_case, why);
}

}  // namespace acreplay::run_report
