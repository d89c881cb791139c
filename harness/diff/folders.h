// Compares two folders of traces, pair by pair.
#pragma once

#include <string>
#include <vector>

#include "decoders/io/input_error.h"
#include "harness/diff/causes.h"
#include "harness/diff/compare.h"

namespace acreplay {

struct PairResult {
  std::string name;  // The actual file's path in its folder, less the extension.
  std::string expected_path, actual_path;
  Comparison comparison;  // Without its alignment.
  std::string error;      // Why the pair could not be read, if so.
};

struct FolderComparison {
  Verdict verdict = Verdict::Inconclusive;
  std::vector<PairResult> pairs;  // By name.
  std::vector<std::string> only_expected, only_actual;
  std::vector<Cause> causes;   // Their symptoms are indices in `pairs`.
  std::vector<RuleUse> rules;  // Over all pairs.

  std::size_t count(Verdict wanted) const;
  std::size_t errors() const;
};

// Pairs each NAME.trace or NAME.log with the one at the same path, or else with the only one of that name.
FolderComparison compare_folders(const std::string& expected, const std::string& actual,
                                 const CompareOptions& options, const Warn& warn);

// Adds one comparison's counts to those of others that had the same rules.
void add_rule_uses(std::vector<RuleUse>& total, const std::vector<RuleUse>& uses);

}  // namespace acreplay
