// Makes suites: one to start from, and one that holds a stored failure.
#pragma once

#include <string>
#include <vector>

#include "harness/suite/results.h"

namespace acreplay::suite {

struct PlacedFile {
  std::string path;
  bool was_there = false;  // And was left as it is.
};

// Settings, a first case from the built-in suite, and a CI job. Overwrites nothing.
std::vector<PlacedFile> start_suite(const std::string& folder);

// What write_kept_case() calls the case and its rules. The kept settings name the rules so.
inline constexpr const char* kKeptCaseName = "case";
inline constexpr const char* kKeptRulesName = "case.rules";
inline constexpr const char* kKeptObjectsName = "objects.tsv";
inline constexpr const char* kKeptPatternsName = "case.patterns";

// Writes a failure's kept files as a suite of one case, with the trace that failed under `recorded/`.
// Throws InputError if the folder holds anything, or if too little was kept.
std::vector<PlacedFile> write_kept_case(const std::string& folder, const CaseResult& result);

}  // namespace acreplay::suite
