#pragma once

#include <string>

#include "cli/command_line.h"
#include "cli/options/compare_option.h"
#include "cli/options/data_option.h"
#include "harness/port/port_engine.h"

namespace acreplay::cli {

// What `fuzz` and `shrink` share: a port, and how to compare it with the core.
struct TrialOptions {
  EngineOptions engine;
  DataOption data;
  CompareOption compare;
  bool json = false;

  void add_to(Command& command);
  // As they would be typed again, each after a space.
  std::string as_arguments() const;
};

}  // namespace acreplay::cli
