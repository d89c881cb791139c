// Keeps a `check` or a `diff` in the store, as a run of one case.
#pragma once

#include <optional>
#include <string>

#include "cli/options/compare_option.h"
#include "cli/options/store_option.h"
#include "harness/suite/case_run.h"

namespace acreplay {
struct FolderComparison;
}

namespace acreplay::cli {

// The pointers are borrowed, and null for what the command does not have.
struct LoneCheck {
  std::string kind;      // "check" or "diff".
  std::string command;   // As it would be typed again.
  std::string evidence;  // As it was named.
  const CompareOption* compare = nullptr;
  std::optional<std::string> port;
  GameData data;
  const Trace* expected = nullptr;   // The evidence, unless that is a capture.
  const InputFile* input = nullptr;  // A scenario or a capture, even if that is the evidence.
  const Scenario* scenario = nullptr;
  const Replay* replay = nullptr;
  const Trace* recorded = nullptr;  // A diff's actual side.
};

// Each does nothing without --db. The first is for a comparison of `expected` with `replay` or `recorded`.
void keep_check(const StoreOption& store, const LoneCheck& lone, const Comparison& comparison);
void keep_check(const StoreOption& store, const LoneCheck& lone, CaseCheck check);
// As a run with a case for each pair.
void keep_folder_diff(const StoreOption& store, const FolderComparison& folders, const std::string& actual,
                      const CompareOption& option);

}  // namespace acreplay::cli
