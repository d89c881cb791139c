// The basic verbs as they are written: each one's name and keys.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/inputs.h"
#include "decoders/scenario/keys.h"

namespace acreplay::inline scenario {

// In the order of Verb's alternatives.
std::span<const std::string_view> verb_names();
inline std::string_view verb_name(const Verb& verb) { return verb_names()[verb.index()]; }

// The verb at that place in verb_names(), with its defaults.
Verb default_verb(std::size_t index);

// Such a verb only looks, and changes nothing.
bool is_probe(const Verb& verb);

// Where a verb names a cell, its `pos` is measured from that cell's landblock in the text, and from the
// world's corner in the verb.
struct PlaceInCell {
  Vec3* pos;
  Vec3 corner;
};
std::optional<PlaceInCell> place_in_cell(Verb& verb);

// These two need nothing of the motion system.
inline bool is_of_collision_alone(const Verb& verb) {
  return std::holds_alternative<verb::Transition>(verb) || std::holds_alternative<verb::Obstacle>(verb);
}

// Replaces `keys` with those of the input, its object first. They point into `input`.
void list_keys(Input& input, std::vector<Key>& keys);

// Every full motion that the input names, its defaults included.
std::vector<Motion> motions_in(Input input);

}  // namespace acreplay::inline scenario
