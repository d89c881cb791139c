
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "reports/check/details.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {

namespace {

std::string unmet_rows(const expect::UnmetExpectation& unmet, const ScenarioSource& source) {
  const auto at = [&](std::uint32_t line, const std::string& text) {
    return printable(source.place_of(line) + "   " + text);
  };
  std::string rows = unmet.input.empty() ? "" : labelled_row("input", at(unmet.input_line, unmet.input));
  rows += labelled_row("unmet", at(unmet.line, unmet.text));
  // A State line is too long to help, and the fields that matter are named already.
  const bool shows_call = unmet.call && unmet.call->function != Function::State;
  return rows + labelled_row("found", unmet.found + (shows_call ? '\n' + call_text(*unmet.call) : ""));
}

}  // namespace

std::string detail_rows(const expect::ExpectationReport& report, const TerminalStyle& /*style*/) {
  constexpr std::size_t kMostShown = 5;
  std::string text;
  for (std::size_t i = 0; i < std::min(report.unmet.size(), kMostShown); ++i)
    text += '\n' + unmet_rows(report.unmet[i], report.source);
  if (report.unmet.size() > kMostShown)
    text += labelled_row("also",
                         fmt::format("{} more unmet; --json lists them", report.unmet.size() - kMostShown));
  return text;
}

void add_details(const expect::ExpectationReport& report, Json& json) {
  Json unmet = Json::array();
  for (const expect::UnmetExpectation& each : report.unmet)
    unmet.push_back({{"line", each.line}, {"text", each.text}, {"found", each.found}});
  json.update({{"skipped", report.skipped}, {"unmet", unmet}});
  if (report.failure) json["port_failure"] = report.failure->text();
  if (report.unmet.empty()) return;
  const expect::UnmetExpectation& first = report.unmet.front();
  const Json function = first.call ? Json(info(first.call->function).name) : Json();
  json["first"] = {
      {"expected",
       {{"line", first.line}, {"function", function}, {"call", first.text}, {"text", first.text}}},
      {"actual", call_json(first.call)},
      {"fields", Json::array()}};
}

}  // namespace acreplay::check_report
