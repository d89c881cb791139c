#pragma once

#include <string>

#include "harness/diff/folders.h"
#include "reports/text/style.h"

namespace acreplay {

// The causes, each with its count and its shortest example. `arguments` are the options to repeat in a
// command.
std::string render_folder_comparison(const FolderComparison& result, const TerminalStyle& style,
                                     const std::string& arguments);

}  // namespace acreplay
