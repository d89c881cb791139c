#include "reports/check/fuzz_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/checks/transitions/transition_words.h"
#include "reports/check/check_report.h"
#include "reports/check/game_words.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {
namespace {

std::string difference_text(const fuzzing::Shrunk& shrunk) {
  if (shrunk.transition) return shrunk.transition->difference;
  const fuzzing::PortFinding& finding = shrunk.finding;
  return finding.failure ? finding.failure->text()
                         : finding.divergence->in_words(shrunk.scenario.header.numbering);
}

Json shrunk_members(const fuzzing::Shrunk& shrunk, const std::string& path) {
  return {{"cause", shrunk.cause()},
          {"difference", difference_text(shrunk)},
          {"file", path},
          {"lines", shrunk.transition ? 1 : shrunk.scenario.steps.size()},
          {"minimal", shrunk.is_minimal}};
}

}  // namespace

std::string shrunk_rows(const fuzzing::Shrunk& shrunk, const std::string& path, const std::string& options) {
  if (shrunk.is_erratic) {
    return labelled_row("differs", difference_text(shrunk)) + labelled_row("scenario", printable(path)) +
           labelled_row(
               "note",
               "it did not come again on the same scenario: does the port keep state, or lose output?");
  }
  std::string lines = shrunk.transition ? transitions::words_of(shrunk.transition->row.asked)
                                        : scenario_text(shrunk.scenario);
  if (lines.ends_with('\n')) lines.pop_back();
  const std::optional<Divergence>& first = shrunk.finding.divergence;
  std::string rows = (first && !shrunk.transition && !shrunk.finding.failure
                          ? labelled_row("wrong", in_game_words(*first, who_makes(first->subject()),
                                                                shrunk.scenario.header.numbering))
                          : "") +
                     labelled_row("differs", difference_text(shrunk)) +
                     labelled_row(shrunk.transition ? "input" : "scenario", lines);
  if (!shrunk.is_minimal)
    rows += labelled_row("note", "the budget of runs ran out, so it may shrink further");
  return rows + labelled_row("next", printable("acreplay check " + shell_word(path) + options));
}

std::string FuzzReport::text(const TerminalStyle& style) const {
  const char* unit = result.is_of_transitions ? "transition" : "call";
  std::string text = fmt::format(
      "{} {} in {} (seed {})\n\n", style.headline(result.verdict()),
      result.causes.empty() ? "no difference" : counted(result.causes.size(), "cause"),
      counted(result.scenarios, result.is_of_transitions ? "random walk" : "random scenario"), seed);
  for (std::size_t i = 0; i < result.causes.size(); ++i) {
    const fuzzing::FuzzCause& cause = result.causes[i];
    text += fmt::format("{}, in {}\n{}\n", style.paint(Tone::Strong, cause.example.cause()),
                        counted(cause.scenarios, result.is_of_transitions ? unit : "scenario"),
                        shrunk_rows(cause.example, paths[i], options));
  }
  text += labelled_row(
      "compared", counted(result.calls_compared, unit) + " with the built-in core, which is not a recording");
  if (result.dropped_as_rounding > 0) {
    text +=
        labelled_row("dropped", counted(result.dropped_as_rounding, "finding") +
                                    (result.is_of_transitions ? " where rounding decides, even in the core"
                                                              : " that went away when numbers were nudged"));
  }
  if (result.dropped_as_hazard > 0) {
    text += labelled_row(
        "dropped", counted(result.dropped_as_hazard, "finding") + " where retail itself would crash or hang");
  }
  if (!result.verbs_left_out.empty()) {
    const std::vector<std::string_view> verbs(result.verbs_left_out.begin(), result.verbs_left_out.end());
    constexpr std::size_t kMostNamed = 6;
    text += labelled_row(
        "skipped", "the port does not support " +
                       (verbs.size() > kMostNamed ? counted(verbs.size(), "verb") + " (--json lists them)"
                                                  : join_words(verbs, "or")));
  }
  text += note_rows(result.notes, style);
  if (!result.why_stopped_early.empty())
    text += labelled_row("stopped", "early: " + result.why_stopped_early);
  return text;
}

std::string FuzzReport::json() const {
  Json causes = Json::array();
  for (std::size_t i = 0; i < result.causes.size(); ++i) {
    causes.push_back(shrunk_members(result.causes[i].example, paths[i]));
    causes.back()["scenarios"] = result.causes[i].scenarios;
  }
  return json_text(
      {{"verdict", name_of(result.verdict())},
       {"seed", seed},
       {"scenarios", result.scenarios},
       {"compared", result.calls_compared},
       {"dropped", {{"rounding", result.dropped_as_rounding}, {"hazard", result.dropped_as_hazard}}},
       {"skipped_verbs", result.verbs_left_out},
       {"excused", excused_json(result.notes)},
       {"causes", causes}});
}

std::string shrunk_json(const fuzzing::Shrunk& shrunk, const std::string& path) {
  return json_text(shrunk_members(shrunk, path));
}

}  // namespace acreplay::check_report
