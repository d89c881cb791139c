
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "reports/check/details.h"
#include "reports/text/json_text.h"

namespace acreplay {
namespace {

Json found_json(const LogInCapture& check) {
  if (!check.place) return nullptr;
  std::vector<std::string> objects;
  objects.reserve(check.objects.size());
  for (const ObjectId object : check.objects) objects.push_back(fmt::format("0x{:08X}", raw(object)));
  return {{"capture", check.capture},
          {"first_frame", check.place->first_frame},
          {"last_frame", check.place->last_frame},
          {"equal_places", check.place->equal_places},
          {"objects", objects}};
}

}  // namespace

void add_details(const LogInCapture& check, Json& json) {
  add_comparison(check.comparison, check.explanation, json);
  json["found"] = found_json(check);
  json["doubtful"] = Json::object();
  for (std::uint8_t leeway = 0; leeway < kLeewayCount; ++leeway) {
    const DoubtfulCalls& row = check.doubtful[leeway];
    if (row.calls == 0) continue;
    json["doubtful"][std::string(name_of(Leeway{leeway}))] = {{"calls", row.calls},
                                                              {"places", row.places},
                                                              {"first_line", row.first_line},
                                                              {"first_frame", row.first_frame}};
  }
}

}  // namespace acreplay
