// Starts acreplay-viewer, which is a program of its own so that this one needs no GL library.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace acreplay::cli {

// Beside this program, or else on the PATH.
std::optional<std::string> find_viewer();

// Replaces this process. Throws InputError, with what to install, if the viewer is absent or cannot start.
[[noreturn]] void become_viewer(const std::vector<std::string>& arguments);

// The bytes of the sheet that `view ARGUMENTS --sheet FILE` writes. None if the viewer is absent, or fails,
// in which case it has said why.
std::optional<std::string> contact_sheet_png(const std::vector<std::string>& view_arguments);

}  // namespace acreplay::cli
