#pragma once

#include "cli/command_line.h"
#include "harness/checks/settings.h"

namespace acreplay::cli::inline options {

// Declares those rows of the table as options, which fill in `settings`.
void add_settings(Command& command, checks::Settings& settings, checks::SettingSet which);

// Warns that an option which was given has no effect.
void warn_unused(bool is_given, std::string_view option, std::string_view used_for);

}  // namespace acreplay::cli::inline options
