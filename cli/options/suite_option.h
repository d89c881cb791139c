#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "cli/options/settings_option.h"
#include "harness/suite/case_run.h"

namespace acreplay::cli::inline options {

// What `run` and `bless` share: which cases, what is tested, and how it is compared.
struct SuiteOption {
  std::optional<std::string> folder;
  suite::CaseFilter filter;
  checks::Settings settings;
  std::optional<std::string> recorded;
  bool core = false;

  void add_to(Command& command, const std::string& folder_help);

  // The command line's, or else the suite's.
  port::EngineOptions engine_for(const suite::Suite& suite) const;
  std::vector<suite::CasePlan> plan(const suite::Suite& suite, std::vector<suite::Case> cases) const;
  // The command that runs one case again.
  std::string command_for(const std::string& name) const;
};

}  // namespace acreplay::cli::inline options
