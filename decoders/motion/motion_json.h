// Motion data as JSON, as in docs/reference/game-data.md.
#pragma once

#include <string>
#include <string_view>

#include "core/motion_data.h"

namespace acreplay::inline motion_data {

inline constexpr std::string_view kMotionFormat = "acreplay-motion-data/1";

// Throws InputError, naming the line or the path to the value. `name` is for that message.
MotionSet read_motion_json(const std::string& name, std::string_view text);

// Every table of the library, with the animations that they name. A table's keys have lost their class
// bits, and `numbering` restores those that the table does not show elsewhere.
std::string motion_json_text(const MotionLibrary& library, Numbering numbering);

}  // namespace acreplay::inline motion_data
