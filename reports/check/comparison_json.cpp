
#include <nlohmann/json.hpp>

#include "reports/check/details.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {
namespace {

Json placed_call_json(const std::optional<PlacedCall>& placed) {
  return placed ? call_json(placed->call) : Json();
}

Json first_json(const std::optional<Divergence>& first) {
  constexpr std::array<std::string_view, 5> kKinds{"changed", "missing", "extra", "replaced", "cut"};
  if (!first) return nullptr;
  return {{"expected", placed_call_json(first->expected)},
          {"actual", placed_call_json(first->actual)},
          {"fields", first->field_names()},
          {"kind", kKinds[raw(first->kind)]},
          {"agreed", first->agreed},
          {"signature", first->signature()}};
}

Json side_json(const SideSummary& side) {
  constexpr std::array<std::string_view, 5> kTracedBy{"whole run", "declaration", "option", "breakpoints",
                                                      "guess"};
  return {
      {"name", side.name},   {"origin", name_of(side.origin)}, {"description", side.description()},
      {"calls", side.calls}, {"window", side.is_window},       {"traced_by", kTracedBy[raw(side.traced.by)]}};
}

Json aftermath_json(const AfterDivergence& after) {
  return {{"changed", after.changed},
          {"missing", after.missing},
          {"extra", after.extra},
          {"differences", after.differences},
          {"back_in_step", placed_call_json(after.back_in_step)},
          {"minimal", after.is_minimal}};
}

Json explanation_json(const Explanation& explanation) {
  Json json = Json::object();
  for (const Explanation::Step& step : explanation.inputs) {
    json["inputs"].push_back({{"place", step.place}, {"text", step.text}});
  }
  for (const auto& [key, text] : {std::pair("state", &explanation.state),
                                  {"queue", &explanation.queue},
                                  {"table_entry", &explanation.table_entry},
                                  {"hint", &explanation.hint}}) {
    if (!text->empty()) json[key] = *text;
  }
  return json;
}

}  // namespace

void add_details(const checks::TraceCheck& check, Json& json) {
  add_comparison(check.comparison, check.explanation, json);
}

void add_comparison(const Comparison& comparison, const Explanation& explanation, Json& json) {
  json.update({{"first", first_json(comparison.first)},
               {"level", name_of(comparison.level)},
               {"matched", comparison.matched},
               {"expected", side_json(comparison.expected)},
               {"actual", side_json(comparison.actual)}});
  if (!comparison.first) return;
  json["after"] = aftermath_json(comparison.after);
  json["explanation"] = explanation_json(explanation);
  if (!comparison.offered_rule.empty()) json["offered_rule"] = comparison.offered_rule;
  if (const std::optional<OtherLevel>& other = comparison.other_level) {
    json["other_level"] = {{"level", name_of(other->level)},
                           {"verdict", name_of(other->verdict)},
                           {"compared", other->compared},
                           {"first", first_json(other->first)}};
  }
}

}  // namespace acreplay::check_report
