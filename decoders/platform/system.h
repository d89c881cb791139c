// What the system knows of this process, its files and its terminal.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace acreplay::inline platform {

// Empty if it is not set.
std::string environment_variable(const char* name);

// Each is empty if the system does not say.
std::filesystem::path own_program();
std::string login_name();

// The same for all names of one file, and another for a copy.
std::string file_identity(const std::string& path);
bool may_write(const std::filesystem::path& path);
// False where the file system has no locks. Call it before this process takes one: closing the file drops
// them all.
bool can_be_locked(const std::string& path);

enum class StandardStream : std::uint8_t { Input, Output, Errors };
bool is_terminal(StandardStream stream);
std::optional<std::size_t> terminal_columns();

// From a terminal, one key, without Enter. From anything else, the first letter of the next word.
// None at the end of the input, and for Ctrl+C or Ctrl+D.
std::optional<char> read_key();

}  // namespace acreplay::inline platform
