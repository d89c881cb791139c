#pragma once

#include <optional>
#include <string>

#include "cli/command_line.h"
#include "harness/suite/results.h"
#include "reports/store/store.h"

namespace acreplay::cli::inline options {

// --db, --label and --commit.
struct StoreOption {
  std::optional<std::string> db;
  std::string label;
  std::optional<std::string> commit;

  void add_to(Command& command, const std::string& db_help = "Keep the result in this database");
};

// For a command that stores only when it is given --db.
void keep_if_asked(const StoreOption& store, suite::SuiteRun& run);

// Stores the run and sets its id, and tells of each regression that it shows to be fixed or back.
void keep_run(const store::Store& store, suite::SuiteRun& run);

}  // namespace acreplay::cli::inline options
