// A comparison as the JSON object of docs/comparing.md.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

#include "harness/checks/explanation.h"
#include "harness/diff/compare.h"

namespace acreplay {

struct FolderComparison;

nlohmann::ordered_json comparison_json(const Comparison& comparison, const Explanation& explanation = {});
nlohmann::ordered_json divergence_json(const Divergence& divergence);
nlohmann::ordered_json rule_uses_json(const std::vector<RuleUse>& rules);

// Each with a line end.
std::string comparison_json_text(const Comparison& comparison, const Explanation& explanation = {});
std::string folder_comparison_json_text(const FolderComparison& result);

}  // namespace acreplay
