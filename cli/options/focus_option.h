// --object, --from, --to and --only, for the commands that tell of a part of a capture.
#pragma once

#include <optional>

#include "cli/command_line.h"
#include "harness/sources/capture/focus.h"

namespace acreplay::cli::inline options {

struct FocusOption {
  std::vector<std::string> objects, only;
  std::optional<std::string> from, to;

  void add_to(Command& command);
  void add_all_but_the_end_to(Command& command);  // For one that has a --to of its own.
  void add_only_to(Command& command);

  // Throws InputError.
  from_capture::Focus focus() const;
};

}  // namespace acreplay::cli::inline options
