// A case with its settings settled and its rules and data loaded.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/diff/compare.h"
#include "harness/engine/game_data.h"
#include "harness/suite/suite.h"

namespace acreplay {

struct CasePlan {
  Case files;  // Its `settings.compare` are those that hold in the end.
  CompareOptions options;
  GameData data;
};

struct PlanOptions {
  CompareSettings overrides;  // The command line's, which win over a case's, as those do over the suite's.
  std::optional<std::string> object;
  // The data for a case with retail evidence, if nothing names any. Other cases then get the stand-in,
  // since an expected trace holds only for the data that made it.
  std::function<GameData()> retail_data = [] { return GameData(); };
  Warn warn = ignore_warning;
};

// Each rules file and data file is read once. Throws InputError for a bad one, or for an unknown name.
std::vector<CasePlan> plan_cases(const Suite& suite, std::vector<Case> cases,
                                 const PlanOptions& options = {});

// Throws InputError, at `where`, for an unknown name. Leaves the rules to the caller.
CompareOptions compare_options_of(const CaseSettings& settings, const std::string& where);

}  // namespace acreplay
