// Starts acreplay-viewer, which is a program of its own so that this one needs no GL library.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"

namespace acreplay::cli {

bool has_viewer();

// Throws InputError, with what to install, if the viewer is absent or cannot start.
ExitCode run_viewer(const std::vector<std::string>& arguments);

// The bytes of the sheet that `view ARGUMENTS --sheet FILE` writes. None if the viewer fails, in which case
// it has said why.
std::optional<std::string> contact_sheet_png(std::vector<std::string> view_arguments);

}  // namespace acreplay::cli
