#include "reports/check/log_in_capture_json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "reports/check/comparison_json.h"
#include "reports/text/json_text.h"

namespace acreplay {
namespace {

Json found_json(const LogInCapture& result) {
  if (!result.place) return nullptr;
  std::vector<std::string> objects;
  objects.reserve(result.objects.size());
  for (const ObjectId object : result.objects) objects.push_back(fmt::format("0x{:08X}", raw(object)));
  return {{"capture", result.capture},
          {"first_frame", result.place->first_frame},
          {"last_frame", result.place->last_frame},
          {"equal_places", result.place->equal_places},
          {"objects", objects}};
}

}  // namespace

std::string log_in_capture_json(const LogInCapture& result) {
  Json json = comparison_json(result.comparison, result.explanation);
  json["found"] = found_json(result);
  json["doubtful"] = Json::object();
  for (std::uint8_t leeway = 0; leeway < kLeewayCount; ++leeway) {
    const DoubtfulCalls& row = result.doubtful[leeway];
    if (row.calls == 0) continue;
    json["doubtful"][std::string(name_of(Leeway{leeway}))] = {{"calls", row.calls},
                                                              {"places", row.places},
                                                              {"first_line", row.first_line},
                                                              {"first_frame", row.first_frame}};
  }

  return json_text(json);
}

}  // namespace acreplay
