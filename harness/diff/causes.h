// Many divergences, grouped by their likely cause.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace acreplay {

struct Symptom {
  std::string signature;   // Divergence::signature(), or that of any other failure.
  std::size_t length = 0;  // Of the example, in any one measure. The shortest stands for its group.
};

struct Cause {
  std::string signature;
  std::vector<std::size_t> symptoms;  // Indices, the shortest example first.
};

// The commonest cause comes first; ties are in the order of their signatures.
std::vector<Cause> group_by_cause(std::span<const Symptom> symptoms);

}  // namespace acreplay
