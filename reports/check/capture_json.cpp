#include "reports/check/capture_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "decoders/trace/call_text.h"
#include "reports/check/capture_text.h"
#include "reports/text/json_text.h"

namespace acreplay {
namespace {

std::string as_key(std::string_view words) {
  std::string key(words);
  std::ranges::replace(key, ' ', '_');
  return key;
}

Json counts_json(const Tally& tally) {
  return {{"matched", tally.matched}, {"differ", tally.differ}, {"cannot_tell", tally.cannot_tell()}};
}

Json reasons_json(const Tally& tally) {
  Json json;
  for (std::uint8_t doubt = 0; doubt < kDoubtCount; ++doubt) {
    json[as_key(name_of(Doubt{doubt}))] = tally.doubted_frames[doubt].size();
  }
  return json;
}

Json frames_json(const Tally& tally) {
  Json json;
  for (std::uint8_t doubt = 0; doubt < kDoubtCount; ++doubt) {
    json[as_key(name_of(Doubt{doubt}))] = tally.doubted_frames[doubt];
  }
  return json;
}

Json spread_json(const Tally& tally) {
  Json json;
  for (std::uint8_t trait = 0; trait < kTraitCount; ++trait) {
    json[as_key(name_of(Trait{trait}))] = tally.matched_traits[trait];
  }
  return json;
}

Json for_each_kind(const Findings& findings, Json (*render)(const Tally&)) {
  return {{"echo", render(findings.echo)}, {"jump", render(findings.jump)}};
}

Json interp_json(const std::optional<LoggedCall>& line) {
  if (!line) return nullptr;
  return {{"line", line->line}, {"function", info(line->function).name}, {"text", call_text(*line)}};
}

Json difference_json(const EvidenceDifference& difference) {
  return {{"expected", interp_json(difference.expected)},
          {"actual", interp_json(difference.actual)},
          {"fields", field_names(Function::Interp, difference.fields)},
          {"kind", name_of(difference.question.kind)},
          {"capture", difference.capture},
          {"visit", difference.visit.number},
          {"frame", difference.question.frame},
          {"keys_frame", difference.question.keys_frame},
          {"inputs", difference.inputs},
          {"repeated", difference.kind == EvidenceDifference::Kind::Repeated},
          {"run_key_moved", difference.question.run_key_moved}};
}

Json part_json(const CaptureCheck::Part& part) {
  if (!part.error.empty()) return {{"name", part.capture}, {"error", part.error}};
  return {{"name", part.capture},
          {"verdict", name_of(part.findings.verdict())},
          {"checks", for_each_kind(part.findings, counts_json)},
          {"cannot_tell_frames", for_each_kind(part.findings, frames_json)}};
}

}  // namespace

std::string capture_check_json(const CaptureCheck& check) {
  const Findings& found = check.total;
  Json json{{"verdict", name_of(check.verdict())},
            {"compared", found.compared()},
            {"edits", found.differing()},
            {"first", found.differences.empty() ? nullptr : difference_json(found.differences.front())},
            {"checks", for_each_kind(found, counts_json)},
            {"reasons", for_each_kind(found, reasons_json)},
            {"spread", for_each_kind(found, spread_json)},
            {"compared_with", compared_with(found)},
            {"engine", check.engine},
            {"visits", {{"all", found.visits}, {"ace", found.of_ace}, {"mid_play", found.in_mid_play}}},
            {"move_to_states",
             {{"sent", found.keys_sent}, {"paired", found.keys_paired}, {"stale", found.keys_stale}}},
            {"unusable_messages", found.unusable},
            {"skipped_fields", field_names(Function::Interp, found.unreported_fields)},
            {"differences", Json::array()}};
  for (const EvidenceDifference& difference : found.differences)
    json["differences"].push_back(difference_json(difference));
  for (const CaptureCheck::Part& part : check.parts) json["captures"].push_back(part_json(part));
  if (check.verdict() == Verdict::Inconclusive) json["why"] = found.why_inconclusive();
  if (!found.reproduction.empty()) json["reproduction"] = found.reproduction;
  if (found.port_failure) json["failure"] = found.port_failure->text();
  return json_text(json);
}

}  // namespace acreplay
