// Quoting for the system's shell.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace acreplay::inline platform {

// One word for the shell, quoted only if it has to be.
std::string shell_word(std::string_view text);

// `command` with each `{name}` replaced by its text, quoted to suit the quotes that it stands in.
std::string fill_in_command(std::string_view command,
                            const std::vector<std::pair<std::string_view, std::string>>& values);

}  // namespace acreplay::inline platform
