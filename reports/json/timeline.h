#pragma once

#include <span>
#include <string>

#include "harness/timeline/timeline.h"

namespace acreplay {

// One object: `events` of all the timelines in one list, and `visits`, which each event refers to.
std::string timelines_json(std::span<const Timeline> timelines);

}  // namespace acreplay
