// Ways to make one line of a scenario plainer.
#pragma once

#include <optional>
#include <vector>

#include "core/inputs.h"

namespace acreplay::fuzzing {

std::size_t key_count_of(Input input);
// With that key back at its default. None if it is there already, or must be given.
std::optional<Input> without_key(Input input, std::size_t key);
// Each lacks one key or one action, or has fewer ticks.
std::vector<Input> simpler_forms(const Input& input);

}  // namespace acreplay::fuzzing
