#include "harness/diff/causes.h"

#include <algorithm>
#include <functional>
#include <map>

namespace acreplay {

std::vector<Cause> group_by_cause(std::span<const Symptom> symptoms) {
  std::map<std::string, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < symptoms.size(); ++i) groups[symptoms[i].signature].push_back(i);
  std::vector<Cause> causes;
  causes.reserve(groups.size());
  for (auto& [signature, members] : groups) {
    std::ranges::stable_sort(members, {}, [&](std::size_t i) { return symptoms[i].length; });
    causes.push_back({signature, std::move(members)});
  }
  std::ranges::stable_sort(causes, std::greater(), [](const Cause& cause) { return cause.symptoms.size(); });
  return causes;
}

}  // namespace acreplay
