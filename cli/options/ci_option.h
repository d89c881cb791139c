#pragma once

#include <optional>
#include <string>

#include "cli/command_line.h"
#include "harness/suite/results.h"
#include "reports/text/style.h"

namespace acreplay::cli::inline options {

// The forms in which `run` and `report show` give a run.
struct CiOption {
  std::optional<std::string> junit, markdown, json_file;
  bool json = false, github = false, verbose = false, every_case = false;

  Length length() const { return verbose || every_case ? Length::Full : Length::Brief; }
  void add_to(Command& command);
  // Throws InputError if two of the outputs, or one and the database, are the same file.
  void refuse_shared_files(const std::string& db) const;

  // Writes the files, and prints the JSON or the terminal's report, unless one of the files is "-".
  void write(const suite::SuiteRun& run) const;
};

}  // namespace acreplay::cli::inline options
