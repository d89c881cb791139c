#pragma once

#include <vector>

#include "viewer/playback/show.h"

namespace acreplay::viewer::inline playback {

// At most `most` ticks that tell a show's story, in order: its first findings, its first divergences with the
// ticks around them, each action at its height, each posture, and then whatever fills the longest gaps. With
// `only`, the actions and postures are that object's.
std::vector<Tick> highlights(const Show& show, std::size_t most, std::optional<ObjectId> only);

}  // namespace acreplay::viewer::inline playback
