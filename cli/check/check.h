// The `check` command for each kind of evidence.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "cli/options/compare_option.h"
#include "cli/options/data_option.h"
#include "cli/options/store_option.h"
#include "cli/options/view_option.h"
#include "decoders/io/input_file.h"
#include "decoders/trace/trace.h"
#include "harness/port/port_engine.h"

namespace acreplay::cli {

struct CheckOptions {
  std::string evidence;
  std::optional<std::string> input;
  std::optional<std::string> client;
  DataOption data;
  EngineOptions engine;
  CompareOption compare;
  ViewOption view;
  StoreOption store;

  // The command as it would be typed again, less the options of `view`.
  std::string as_command() const;
};

// A log's remarks have been printed by the time that it is handed on.
ExitCode check_capture(const InputFile& capture, const CheckOptions& options);
ExitCode check_scenario(const InputFile& file, const CheckOptions& options);
ExitCode check_log_alone(const Trace& log, const CheckOptions& options);
ExitCode check_log_with_capture(const Trace& log, const InputFile& capture, const CheckOptions& options);
ExitCode check_log_with_scenario(const Trace& log, const InputFile& scenario, const CheckOptions& options);

// Runs the scenario on the core or the port, and reports on it. `notes` join the verdict's own.
ExitCode check_against_replay(const Trace& log, const Scenario& scenario, const GameData& data,
                              const CheckOptions& options, const std::vector<Note>& notes,
                              const InputFile* scenario_file = nullptr);

}  // namespace acreplay::cli
