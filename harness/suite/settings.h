// A suite's `acreplay.ini` and a case's `NAME.case`: lines of `key = value`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/checks/settings.h"

namespace acreplay::suite {

struct CaseSettings {
  checks::Settings compare;
  std::optional<std::string> input;     // A path.
  std::optional<std::string> evidence;  // A path.

  std::vector<std::string> tags;             // In lower case.
  std::optional<std::string> known_failure;  // A divergence's mark, or its first parts.
  std::string reason;
  std::string description;
  bool signoff = false;
};

struct SuiteSettings {
  checks::Settings compare;

  std::optional<std::string> db;  // A path.
  std::optional<std::uint32_t> jobs;
  bool require_signoff = false;
};

inline constexpr std::uint64_t kLargestSettingsFile = std::uint64_t{1} << 20;
inline constexpr std::uint32_t kMostJobs = 1024;

// `path` names the file in errors, and its folder is what paths in `bytes` are relative to.
// Each throws InputError with the line, and for an unknown key the nearest known one.
CaseSettings parse_case_settings(const std::string& path, std::string_view bytes);
SuiteSettings parse_suite_settings(const std::string& path, std::string_view bytes);

// The text of a `.case` file that holds these settings.
std::string write_case_settings(const CaseSettings& settings);

}  // namespace acreplay::suite
