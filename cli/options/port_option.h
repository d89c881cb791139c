#pragma once

#include "cli/command_line.h"
#include "harness/port/port_engine.h"

namespace acreplay::cli {

// Adds --port and --port-timeout, and returns the first.
Option add_port_options(Command& command, EngineOptions& options);

}  // namespace acreplay::cli
