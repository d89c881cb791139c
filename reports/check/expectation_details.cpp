
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "reports/check/details.h"
#include "reports/check/game_words.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {

namespace {

std::string unmet_rows(const expect::UnmetExpectation& unmet, const ScenarioSource& source) {
  const auto at = [&](std::uint32_t line, const std::string& text) {
    return printable(source.place_of(line) + "   " + text);
  };
  std::string rows = unmet.input.empty() ? "" : labelled_row("input", at(unmet.input_line, unmet.input));
  rows += labelled_row("expected", at(unmet.line, unmet.text));
  // A State line is too long to help, and the fields that matter are named already.
  const bool shows_call = unmet.call && unmet.call->function != Function::State;
  return rows + labelled_row("actual", unmet.found + (shows_call ? '\n' + call_text(*unmet.call) : ""));
}

// With both values, unless the line gives only a bound.
std::string wrong_fields_in_game_words(const expect::UnmetExpectation& unmet, const LoggedCall& call,
                                       Numbering numbering) {
  const FieldMask stated = unmet.fields & unmet.described.known_fields();
  if (stated == 0) return wrong_field_in_game_words(call, fields_in(unmet.fields).front(), numbering);
  LoggedCall wanted = call;
  for (const std::size_t field : fields_in(stated)) wanted.set(field, *unmet.described.field(field));
  return in_game_words({.expected = PlacedCall{0, wanted}, .actual = PlacedCall{0, call}, .fields = stated},
                       who_makes(call), numbering);
}

std::string unmet_in_game_words(const expect::UnmetExpectation& unmet, Numbering numbering) {
  using enum expect::UnmetExpectation::Fault;
  const LoggedCall call = unmet.call.value_or(unmet.described);
  const std::string_view who = who_makes(call);
  const std::string deed = deed_of(call, numbering);
  switch (unmet.fault) {
    case NoAnswer: break;
    case NoCall: return fmt::format("{} should {} here, and does not", who, deed);
    case Forbidden:
      return call.function == Function::State ? fmt::format("{} is in a state that the scenario forbids", who)
                                              : fmt::format("{} should not {} here", who, deed);
    case WrongCount: return fmt::format("{} should {} another number of times", who, deed);
    case WrongOrder: return fmt::format("{} should {} later", who, deed);
    case WrongField: return wrong_fields_in_game_words(unmet, call, numbering);
    case OffPath: return "an object never gets to the place and heading that it should";
    case WrongPace: return "an object moves at the wrong pace";
  }
  return "the port does not tell the object's state";
}

}  // namespace

Brief brief_of(const expect::ExpectationReport& report, const TerminalStyle& /*style*/) {
  Brief brief{.amount = counted(report.held + report.unmet.size(), "expectation")};
  if (report.unmet.empty()) return brief;
  brief.remark = ", and " + counted(report.unmet.size(), "does not hold", "do not hold");
  brief.headline = unmet_in_game_words(report.unmet.front(), report.numbering);
  brief.rows = unmet_rows(report.unmet.front(), report.source);
  return brief;
}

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
