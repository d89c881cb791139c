// Quoting for the system's shell: sh, or on Windows cmd.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decoders/platform/system.h"

namespace acreplay::inline platform {

enum class Shell : std::uint8_t { Sh, Cmd };
inline constexpr Shell kSystemShell = kOnWindows ? Shell::Cmd : Shell::Sh;

// One word for the shell, quoted only if it has to be. PowerShell reads cmd's alike, unless it holds % " $ or
// `.
std::string shell_word(std::string_view text, Shell shell = kSystemShell);

// `command` with each `{name}` replaced by its text, quoted to suit the quotes that it stands in.
std::string fill_in_command(std::string_view command,
                            const std::vector<std::pair<std::string_view, std::string>>& values,
                            Shell shell = kSystemShell);

// One argument for a Windows program that is started without a shell.
std::string windows_argument(std::string_view text);

// With its quotes.
std::string first_word_for_cmd(std::string_view command);
// cmd takes the slash of ./my-port for an option. This turns those of the program's path, and no others.
std::string with_program_for_cmd(std::string command);

}  // namespace acreplay::inline platform
