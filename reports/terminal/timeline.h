#pragma once

#include <span>
#include <string>

#include "harness/timeline/timeline.h"
#include "reports/terminal/style.h"

namespace acreplay {

// Object by object, the player first.
std::string render_timelines(std::span<const Timeline> timelines, const TerminalStyle& style);

// "swings AttackHigh2 at Sparring Golem DCBE58B1: hit". It is not yet made printable.
std::string episode_sentence(const Episode& episode, Numbering numbering);

// A command's name, or its value if it has none.
std::string episode_motion_text(Motion motion, Numbering numbering);

}  // namespace acreplay
