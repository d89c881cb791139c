// What `hits` prints.
#pragma once

#include <span>
#include <string>

#include "harness/sources/gameplay/swing_hits.h"

namespace acreplay {

std::string swings_text(std::span<const Swing> swings, Numbering numbering);
std::string swings_json(std::span<const Swing> swings, Numbering numbering);

}  // namespace acreplay
