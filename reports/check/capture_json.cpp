
#include <nlohmann/json.hpp>

#include <algorithm>

#include "decoders/trace/call_text.h"
#include "reports/check/details.h"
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
  for (std::uint8_t reason = 0; reason < kCannotTellCount; ++reason) {
    json[as_key(name_of(CannotTell{reason}))] = tally.cannot_tell_frames[reason].size();
  }
  return json;
}

Json frames_json(const Tally& tally) {
  Json json;
  for (std::uint8_t reason = 0; reason < kCannotTellCount; ++reason) {
    json[as_key(name_of(CannotTell{reason}))] = tally.cannot_tell_frames[reason];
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
  Json json;
  for (const EvidenceRow& row : kEvidenceRows) json[std::string(row.name)] = render(findings[row.kind]);
  return json;
}

Json difference_json(const EvidenceDifference& difference) {
  return {{"expected", call_json(difference.expected)},
          {"actual", call_json(difference.actual)},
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

void add_details(const CaptureCheck& check, Json& json) {
  const Findings& found = check.total;
  json.update({{"first", found.differences.empty() ? nullptr : difference_json(found.differences.front())},
               {"checks", for_each_kind(found, counts_json)},
               {"reasons", for_each_kind(found, reasons_json)},
               {"spread", for_each_kind(found, spread_json)},
               {"compared_with", found.recorded_from()},
               {"engine", check.engine},
               {"visits", {{"all", found.visits}, {"ace", found.of_ace}, {"mid_play", found.in_mid_play}}},
               {"move_to_states",
                {{"sent", found.keys_sent}, {"paired", found.keys_paired}, {"stale", found.keys_stale}}},
               {"unusable_messages", found.unusable},
               {"skipped_fields", field_names(Function::Interp, found.unreported_fields)},
               {"differences", Json::array()}});
  for (const EvidenceDifference& difference : found.differences)
    json["differences"].push_back(difference_json(difference));
  for (const CaptureCheck::Part& part : check.parts) json["captures"].push_back(part_json(part));
  if (!found.reproduction.empty()) json["reproduction"] = found.reproduction;
}

}  // namespace acreplay
