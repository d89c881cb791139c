#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "cli/options/settings_option.h"
#include "harness/suite/case_run.h"

namespace acreplay::cli {

// What `run` and `bless` share: which cases, what is tested, and how it is compared.
struct SuiteOption {
  std::optional<std::string> folder;
  CaseFilter filter;
  Settings settings;
  std::optional<std::string> recorded;
  bool core = false;

  void add_to(Command& command, const std::string& folder_help);

  // The command line's, or else the suite's.
  EngineOptions engine_for(const Suite& suite) const;
  std::vector<CasePlan> plan(const Suite& suite, std::vector<Case> cases) const;
  // The command that runs one case again.
  std::string command_for(const std::string& name) const;
};

}  // namespace acreplay::cli
