// The built-in models, for when there is no dat.
#pragma once

#include <optional>

#include "viewer/figure/parts.h"
#include "viewer/figure/posture.h"

namespace acreplay::viewer::inline figure {

enum class Build : std::uint8_t { Human, Monster };

Parts biped_parts(const Posture& posture, Build build, Colour coat);
void add_cue(Cue cue, Parts& parts);

// With no clip, each is at rest.
Parts door_parts(const std::optional<ClipPlace>& place);
Parts lever_parts(const std::optional<ClipPlace>& place);
Parts flier_parts(const std::optional<ClipPlace>& place, Deck deck, Colour coat);
Parts marker_parts();  // For a thing that has no motion table.

}  // namespace acreplay::viewer::inline figure
