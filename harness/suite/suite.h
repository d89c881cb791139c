// A suite is a folder with `traces/` and `expected/`. Its cases are found by a scan.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/suite/settings.h"

namespace acreplay::suite {

// Paths begin with the suite's folder as it was given.
struct Case {
  std::string name;                     // "walking/walk-to-run": the path under traces/, less its ending.
  std::string input;                    // A scenario, capture or log. It is what is replayed.
  std::optional<std::string> evidence;  // A capture, log or trace to check against; may be the input too.
  std::string expected;                 // Where the expected trace is, or would be.
  bool has_expected = false;
  std::string case_file;  // Where the `.case` file is, or would be.
  CaseSettings settings;
};

struct Suite {
  std::string folder;
  bool built_in = false;
  SuiteSettings settings;
  std::vector<Case> cases;           // Sorted by name.
  std::vector<std::string> orphans;  // Files under expected/ that no case uses.
};

inline constexpr std::size_t kMostSuiteFiles = 1'000'000;

// With no folder, the built-in suite. Throws InputError for a folder that is no suite, or a bad setting.
Suite load_suite(const std::optional<std::string>& folder);

// One of `count` equal shares of a suite.
struct Shard {
  std::uint32_t index = 1;  // From 1.
  std::uint32_t count = 1;
};

// Reads "I/N". Throws InputError.
Shard parse_shard(std::string_view text);

// A case must pass each test that is given.
struct CaseFilter {
  std::vector<std::string> names;     // Is one of these.
  std::vector<std::string> patterns;  // Holds one of these, in any letter case; with * or ?, fits one whole.
  std::vector<std::string> tags;      // Has one of these.
  std::vector<std::string> skipped_tags;
};

// Throws InputError, with the nearest name, if one of `filter.names` is no case.
std::vector<Case> select_cases(const Suite& suite, const CaseFilter& filter);

// Deals the cases out in turn, so that each shard gets its share of a slow folder.
std::vector<Case> shard_of(std::vector<Case> cases, Shard shard);

// The folder of the suite that ships with the program: `../share/acreplay` from an installed executable,
// or else the checkout that it was built from. Throws InputError if neither is there.
std::string built_in_suite_folder();

}  // namespace acreplay::suite
