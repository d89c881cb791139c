// What `fuzz` and `shrink` say.
#pragma once

#include <string>
#include <vector>

#include "harness/fuzz/fuzzer.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

// The difference in words, the scenario, and a command that shows it in full.
// `options` is the rest of the command line, each option after a space.
std::string shrunk_rows(const fuzzing::Shrunk& shrunk, const std::string& path, const std::string& options);

struct FuzzReport {
  fuzzing::FuzzResult result;
  std::uint64_t seed = 0;
  std::vector<std::string> paths;  // Where each cause was saved.
  std::string options;

  std::string text(const TerminalStyle& style) const;
  std::string json() const;
};

std::string shrunk_json(const fuzzing::Shrunk& shrunk, const std::string& path);

}  // namespace acreplay::check_report
