#include "reports/check/comparison_json.h"

#include <nlohmann/json.hpp>

#include "decoders/trace/call_text.h"
#include "harness/diff/folders.h"
#include "reports/text/json_text.h"

namespace acreplay {
namespace {

Json placed_call_json(const std::optional<PlacedCall>& placed) {
  if (!placed) return nullptr;
  return {{"line", placed->call.line},
          {"function", info(placed->call.function).name},
          {"call", call_text(placed->call)}};
}

Json side_json(const SideSummary& side) {
  constexpr std::array<std::string_view, 5> kTracedBy{"whole run", "declaration", "option", "breakpoints",
                                                      "guess"};
  return {
      {"name", side.name},   {"origin", name_of(side.origin)}, {"description", side.description()},
      {"calls", side.calls}, {"window", side.is_window},       {"traced_by", kTracedBy[raw(side.traced.by)]}};
}

std::vector<std::string> note_texts(const Comparison& comparison, Note::Kind kind) {
  std::vector<std::string> texts;
  for (const Note& note : comparison.notes) {
    if (note.kind == kind) texts.push_back(note.text);
  }
  return texts;
}

Json aftermath_json(const Aftermath& after) {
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

Json first_json(const std::optional<Divergence>& first) { return first ? divergence_json(*first) : Json(); }

}  // namespace

Json divergence_json(const Divergence& divergence) {
  constexpr std::array<std::string_view, 5> kKinds{"changed", "missing", "extra", "replaced", "cut"};
  return {{"expected", placed_call_json(divergence.expected)},
          {"actual", placed_call_json(divergence.actual)},
          {"fields", divergence.field_names()},
          {"kind", kKinds[raw(divergence.kind)]},
          {"agreed", divergence.agreed},
          {"signature", divergence.signature()}};
}

Json rule_uses_json(const std::vector<RuleUse>& rules) {
  Json json = Json::array();
  for (const RuleUse& rule : rules) {
    json.push_back({{"name", rule.name},
                    {"kind", rule.is_known_bug ? "known" : "accept"},
                    {"reason", rule.reason},
                    {"fired", rule.fired}});
  }
  return json;
}

Json comparison_json(const Comparison& comparison, const Explanation& explanation) {
  Json json{{"verdict", name_of(comparison.verdict)},
            {"compared", comparison.compared},
            {"edits", comparison.edits},
            {"first", first_json(comparison.first)},
            {"level", name_of(comparison.level)},
            {"matched", comparison.matched},
            {"expected", side_json(comparison.expected)},
            {"actual", side_json(comparison.actual)},
            {"left_out", note_texts(comparison, Note::Kind::LeftOut)},
            {"assumed", note_texts(comparison, Note::Kind::Assumed)},
            {"skipped", note_texts(comparison, Note::Kind::Skipped)},
            {"rules", rule_uses_json(comparison.rules)}};
  if (!comparison.why_inconclusive.empty()) json["why"] = comparison.why_inconclusive;
  if (!comparison.failure.empty()) json["failure"] = comparison.failure;
  if (!comparison.first) return json;
  json["after"] = aftermath_json(comparison.after);
  json["explanation"] = explanation_json(explanation);
  if (!comparison.offered_rule.empty()) json["offered_rule"] = comparison.offered_rule;
  if (const std::optional<OtherLevel>& other = comparison.other_level) {
    json["other_level"] = {{"level", name_of(other->level)},
                           {"verdict", name_of(other->verdict)},
                           {"compared", other->compared},
                           {"first", first_json(other->first)}};
  }
  return json;
}

std::string comparison_json_text(const Comparison& comparison, const Explanation& explanation) {
  return json_text(comparison_json(comparison, explanation));
}

std::string folder_comparison_json_text(const FolderComparison& result) {
  Json pairs = Json::object();
  std::size_t compared = 0;
  std::size_t edits = 0;
  for (const PairResult& pair : result.pairs) {
    pairs[pair.name] = pair.error.empty() ? comparison_json(pair.comparison, explain(pair.comparison))
                                          : Json{{"error", pair.error}};
    compared += pair.comparison.compared;
    edits += pair.comparison.edits;
  }
  Json causes = Json::array();
  for (const Cause& cause : result.causes) {
    std::vector<std::string> names;
    names.reserve(cause.symptoms.size());
    for (const std::size_t pair : cause.symptoms) names.push_back(result.pairs[pair].name);
    causes.push_back({{"signature", cause.signature},
                      {"count", names.size()},
                      {"example", names.front()},
                      {"pairs", names}});
  }
  return json_text({{"verdict", name_of(result.verdict)},
                    {"compared", compared},
                    {"edits", edits},
                    {"causes", causes},
                    {"rules", rule_uses_json(result.rules)},
                    {"only_expected", result.only_expected},
                    {"only_actual", result.only_actual},
                    {"pairs", pairs}});
}

}  // namespace acreplay
