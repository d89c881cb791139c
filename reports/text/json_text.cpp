#include "reports/text/json_text.h"

#include <nlohmann/json.hpp>

namespace acreplay::inline text {

std::string json_text(const Json& json) {
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string json_line(const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); }

}  // namespace acreplay::inline text
