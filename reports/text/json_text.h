// JSON as every report prints it: in ASCII, so that no control character of any kind reaches a terminal.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace acreplay::inline text {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& json);  // Indented, with a line end.
std::string json_line(const Json& json);  // On one line, with none.

}  // namespace acreplay::inline text
