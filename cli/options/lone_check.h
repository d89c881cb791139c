// `check` and `diff` of one pair of files: a suite of one case.
#pragma once

#include "cli/options/store_option.h"
#include "harness/suite/case_plan.h"
#include "reports/text/style.h"

namespace acreplay::cli::inline options {

// How the outcome is shown, and where it is kept.
struct LoneCheckOption {
  bool json = false, verbose = false, unified = false, side_by_side = false;
  std::optional<std::uint32_t> context;
  StoreOption store;

  void add_to(Command& command);
  void add_outputs_to(Command& command);  // Without the views of two traces.
  Length length() const { return verbose ? Length::Full : Length::Brief; }
  bool shows_every_difference() const { return unified || side_by_side || context; }

  // `kind` is "check" or "diff", and `command` is all of it as it would be typed again.
  // Throws InputError if the files give nothing to compare with.
  ExitCode run(suite::CasePlan plan, const std::string& kind, const std::string& command) const;
};

// Opens a file that the user named, which may be a pipe, for the plan's checks.
const InputFile& open_for(suite::CasePlan& plan, const std::string& name);

}  // namespace acreplay::cli::inline options
