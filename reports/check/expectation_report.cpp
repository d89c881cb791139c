#include "reports/check/expectation_report.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "reports/text/json_text.h"

namespace acreplay {

std::string unmet_rows(const UnmetExpectation& unmet, const ScenarioSource& source) {
  const auto at = [&](std::uint32_t line, const std::string& text) {
    return printable(source.place_of(line) + "   " + text);
  };
  std::string rows = unmet.input.empty() ? "" : labelled_row("input", at(unmet.input_line, unmet.input));
  rows += labelled_row("unmet", at(unmet.line, unmet.text));
  // A State line is too long to help, and the fields that matter are named already.
  const bool shows_call = unmet.call && unmet.call->function != Function::State;
  return rows + labelled_row("found", unmet.found + (shows_call ? '\n' + call_text(*unmet.call) : ""));
}

std::string expectations_text(const ExpectationReport& report, const Scenario& scenario, const Replay& replay,
                              const TerminalStyle& style) {
  constexpr std::size_t kMostShown = 5;
  std::string text =
      fmt::format("{} {}: ", style.headline(verdict_of(report, replay)), printable(scenario.source.name));
  if (replay.failure) return text + replay.failure->text() + '\n';
  text += fmt::format("{} of {} held in {}\n\n", report.held,
                      counted(report.held + report.skipped + report.unmet.size(), "expectation"),
                      replay.trace.name);
  for (std::size_t i = 0; i < std::min(report.unmet.size(), kMostShown); ++i)
    text += unmet_rows(report.unmet[i], scenario.source) + '\n';
  if (report.unmet.size() > kMostShown)
    text += labelled_row("also",
                         fmt::format("{} more unmet; --json lists them", report.unmet.size() - kMostShown));
  text += labelled_row("against", "the scenario's own expect and forbid lines, not a recording");
  if (report.skipped > 0) {
    text += labelled_row(
        "skipped", fmt::format("{}: {}", report.skipped,
                               replay.skip_reason().value_or("the port lacks the function or a field")));
  }
  if (replay.stand_in_note) text += labelled_row("data", printable(*replay.stand_in_note));
  return text;
}

std::string expectations_json(const ExpectationReport& report, const Replay& replay) {
  Json unmet = Json::array();
  for (const UnmetExpectation& each : report.unmet)
    unmet.push_back({{"line", each.line}, {"text", each.text}, {"found", each.found}});
  Json first;
  if (!report.unmet.empty()) {
    const UnmetExpectation& each = report.unmet.front();
    const Json function = each.call ? Json(info(each.call->function).name) : Json();
    first = {{"expected", {{"line", each.line}, {"function", function}}},
             {"actual", each.call ? Json{{"line", each.call->line}, {"function", function}} : Json()},
             {"fields", Json::array()}};
  }
  Json result{{"verdict", name_of(verdict_of(report, replay))},
              {"compared", report.held + report.unmet.size()},
              {"edits", report.unmet.size()},
              {"first", first},
              {"skipped", report.skipped},
              {"unmet", unmet}};
  if (replay.failure) result["port_failure"] = replay.failure->text();
  return json_text(result);
}

}  // namespace acreplay
