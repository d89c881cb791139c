#include "reports/check/log_json.h"

#include <nlohmann/json.hpp>

#include "decoders/trace/call_text.h"
#include "reports/check/log_text.h"
#include "reports/text/json_text.h"

namespace acreplay {
namespace {

// The core's call is in no file, so it has no line.
Json logged_call_json(const LoggedCall& call) {
  return {{"line", call.line == 0 ? Json() : Json(call.line)},
          {"function", info(call.function).name},
          {"text", call_text(call)}};
}

Json log_difference_json(const LogDifference& difference, Numbering numbering) {
  return {{"expected", logged_call_json(difference.logged)},
          {"actual", difference.core ? logged_call_json(*difference.core) : nullptr},
          {"fields", field_names(difference.logged.function, difference.fields)},
          {"input", difference.leading.empty() ? nullptr : logged_call_json(difference.leading.front())},
          {"pass", name_of(difference.pass)},
          {"cause", log_difference_in_words(difference, numbering)}};
}

}  // namespace

std::string log_check_json(const LogCheck& check) {
  Json json{{"verdict", name_of(check.verdict)},
            {"compared", check.compared()},
            {"edits", check.differing},
            {"first", check.first ? log_difference_json(*check.first, check.numbering) : nullptr},
            {"against", check.log.description()},
            {"data", check.data ? Json(*check.data) : nullptr},
            {"lines", check.log.selected},
            {"pieces", check.pieces},
            {"inputs", check.inputs},
            {"cannot_tell", check.cannot_tell()}};
  for (const Untold reason : kUntoldReasons)
    json["reasons"][std::string(name_of(reason))] = check.untold[raw(reason)];
  for (const LogPass pass : kLogPasses)
    json["passes"][std::string(name_of(pass))] = check.compared_by[raw(pass)];
  json["steps"] = check.steps;
  json["differing_lines"] = check.differing_lines;
  json["left_out"] = json["assumed"] = Json::array();
  for (const Note& note : check.notes)
    json[note.kind == Note::Kind::Assumed ? "assumed" : "left_out"].push_back(note.text);
  json["blind_spots"] = check.blind_spots;
  return json_text(json);
}

}  // namespace acreplay
