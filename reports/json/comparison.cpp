#include "reports/json/comparison.h"

#include <nlohmann/json.hpp>

#include "decoders/trace/call_text.h"
#include "harness/diff/folders.h"

namespace acreplay {
namespace {

nlohmann::ordered_json placed_call_json(const std::optional<PlacedCall>& placed) {
  if (!placed) return nullptr;
  return {{"line", placed->call.line},
          {"function", info(placed->call.function).name},
          {"call", call_text(placed->call)}};
}

nlohmann::ordered_json side_json(const SideSummary& side) {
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

nlohmann::ordered_json aftermath_json(const Aftermath& after) {
  return {{"changed", after.changed},
          {"missing", after.missing},
          {"extra", after.extra},
          {"differences", after.differences},
          {"back_in_step", placed_call_json(after.back_in_step)},
          {"minimal", after.is_minimal}};
}

nlohmann::ordered_json explanation_json(const Explanation& explanation) {
  nlohmann::ordered_json json = nlohmann::ordered_json::object();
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

nlohmann::ordered_json first_json(const std::optional<Divergence>& first) {
  return first ? divergence_json(*first) : nlohmann::ordered_json();
}

std::string comparison_dump(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace

nlohmann::ordered_json divergence_json(const Divergence& divergence) {
  constexpr std::array<std::string_view, 5> kKinds{"changed", "missing", "extra", "replaced", "cut"};
  return {{"expected", placed_call_json(divergence.expected)},
          {"actual", placed_call_json(divergence.actual)},
          {"fields", divergence.field_names()},
          {"kind", kKinds[raw(divergence.kind)]},
          {"agreed", divergence.agreed},
          {"signature", divergence.signature()}};
}

nlohmann::ordered_json rule_uses_json(const std::vector<RuleUse>& rules) {
  nlohmann::ordered_json json = nlohmann::ordered_json::array();
  for (const RuleUse& rule : rules) {
    json.push_back({{"name", rule.name},
                    {"kind", rule.is_known_bug ? "known" : "accept"},
                    {"reason", rule.reason},
                    {"fired", rule.fired}});
  }
  return json;
}

nlohmann::ordered_json comparison_json(const Comparison& comparison, const Explanation& explanation) {
  nlohmann::ordered_json json{{"verdict", name_of(comparison.verdict)},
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
  return comparison_dump(comparison_json(comparison, explanation));
}

std::string folder_comparison_json_text(const FolderComparison& result) {
  nlohmann::ordered_json pairs = nlohmann::ordered_json::object();
  std::size_t compared = 0;
  std::size_t edits = 0;
  for (const PairResult& pair : result.pairs) {
    pairs[pair.name] = pair.error.empty() ? comparison_json(pair.comparison, explain(pair.comparison))
                                          : nlohmann::ordered_json{{"error", pair.error}};
    compared += pair.comparison.compared;
    edits += pair.comparison.edits;
  }
  nlohmann::ordered_json causes = nlohmann::ordered_json::array();
  for (const Cause& cause : result.causes) {
    std::vector<std::string> names;
    names.reserve(cause.symptoms.size());
    for (const std::size_t pair : cause.symptoms) names.push_back(result.pairs[pair].name);
    causes.push_back({{"signature", cause.signature},
                      {"count", names.size()},
                      {"example", names.front()},
                      {"pairs", names}});
  }
  return comparison_dump({{"verdict", name_of(result.verdict)},
                          {"compared", compared},
                          {"edits", edits},
                          {"causes", causes},
                          {"rules", rule_uses_json(result.rules)},
                          {"only_expected", result.only_expected},
                          {"only_actual", result.only_actual},
                          {"pairs", pairs}});
}

}  // namespace acreplay
