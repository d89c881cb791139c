#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "decoders/client_log/line_pattern.h"
#include "harness/diff/compare.h"

namespace acreplay::cli {

// --level, --only, --ignore, --object and --rules; and for logs --traced, --patterns, --whole and --window.
struct CompareOption {
  std::string level = "calls";
  std::vector<std::string> only, ignore, traced;
  std::optional<std::string> object, rules, patterns;
  bool whole = false, window = false;

  void add_to(Command& command);
  void add_log_options_to(Command& command);

  // Reads the rules. Throws InputError for an unknown name or a bad file.
  CompareOptions load() const;
  LinePatterns load_patterns() const;
  // The options as they would be typed again, each after a space.
  std::string as_arguments() const;
};

}  // namespace acreplay::cli
