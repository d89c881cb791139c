// What the system knows of this process and its files.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace acreplay::inline platform {

#ifdef _WIN32
inline constexpr bool kOnWindows = true;
#else
inline constexpr bool kOnWindows = false;
#endif

// Empty if it is not set.
std::string environment_variable(const char* name);

// Each is empty if the system does not say.
std::filesystem::path own_program();
std::string login_name();

// Where the game's installer may have put it.
std::vector<std::filesystem::path> usual_game_folders();

// As fopen(path, "wb"), but the file can be removed while it is open.
std::FILE* create_file(const std::string& path);
// Renames in one step, over any file that is there.
std::error_code replace_file(const std::string& from, const std::string& to);
// As /dev/null, NUL or a pipe: it can be written to, but not replaced.
bool is_device(const std::string& path);

// The same for all names of one file, and another for a copy.
std::string file_identity(const std::string& path);
bool may_write(const std::filesystem::path& path);
// False where the file system has no locks. Call it before this process takes one: closing the file drops
// them all.
bool can_be_locked(const std::string& path);

}  // namespace acreplay::inline platform
