#pragma once

#include <span>
#include <string>

#include "harness/tools/timeline/timeline.h"
#include "reports/text/style.h"

namespace acreplay::inspect_report {

// Object by object, the player first.
std::string render_timelines(std::span<const timeline::Timeline> timelines, const TerminalStyle& style);

// "swings AttackHigh2 at Sparring Golem DCBE58B1: hit". It is not yet made printable.
std::string episode_sentence(const timeline::Episode& episode, Numbering numbering);

// A command's name, or its value if it has none.
std::string episode_motion_text(Motion motion, Numbering numbering);

// One object: `events` of all the timelines in one list, and `visits`, which each event refers to.
std::string timelines_json(std::span<const timeline::Timeline> timelines);

}  // namespace acreplay::inspect_report
