#include "harness/diff/causes.h"

#include <algorithm>
#include <functional>
#include <map>

namespace acreplay {

std::vector<Cause> group_by_cause(std::span<const Finding> findings) {
  std::map<std::string, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < findings.size(); ++i) groups[findings[i].signature].push_back(i);
  std::vector<Cause> causes;
  causes.reserve(groups.size());
  for (auto& [signature, members] : groups) {
    std::ranges::stable_sort(members, {}, [&](std::size_t i) { return findings[i].length; });
    causes.push_back({signature, std::move(members)});
  }
  std::ranges::stable_sort(causes, std::greater(), [](const Cause& cause) { return cause.findings.size(); });
  return causes;
}

}  // namespace acreplay
