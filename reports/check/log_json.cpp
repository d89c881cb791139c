
#include <nlohmann/json.hpp>

#include "decoders/trace/call_text.h"
#include "reports/check/details.h"
#include "reports/text/json_text.h"

namespace acreplay {
namespace {

Json log_difference_json(const LogDifference& difference, Numbering numbering) {
  return {{"expected", call_json(difference.logged)},
          {"actual", call_json(difference.core)},
          {"fields", field_names(difference.logged.function, difference.fields)},
          {"input", difference.leading.empty() ? nullptr : call_json(difference.leading.front())},
          {"pass", name_of(difference.pass)},
          {"cause", difference.in_words(numbering)}};
}

}  // namespace

void add_details(const LogCheck& check, Json& json) {
  json.update({{"first", check.first ? log_difference_json(*check.first, check.numbering) : nullptr},

               {"data", check.data ? Json(*check.data) : nullptr},
               {"lines", check.log.selected},
               {"pieces", check.pieces},
               {"inputs", check.inputs},
               {"cannot_tell", check.cannot_tell()}});
  for (const CannotTellLine reason : kCannotTellLineReasons)
    json["reasons"][std::string(name_of(reason))] = check.cannot_tell_by[raw(reason)];
  for (const LogPass pass : kLogPasses)
    json["passes"][std::string(name_of(pass))] = check.compared_by[raw(pass)];
  json["steps"] = check.steps;
  json["differing_lines"] = check.differing_lines;
  json["blind_spots"] = check.blind_spots;
}

}  // namespace acreplay
