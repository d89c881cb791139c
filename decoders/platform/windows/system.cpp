#include "decoders/platform/system.h"

#include <fmt/format.h>
#include <io.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "decoders/platform/windows/win32.h"

namespace acreplay::inline platform {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// A file or a folder.
Handle open_existing(const std::filesystem::path& path, DWORD access) {
  return owned(CreateFileW(path.c_str(), access, kShareAll, nullptr, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace

std::string environment_variable(const char* name) {
  const wchar_t* value = _wgetenv(wide(name).c_str());
  return value == nullptr ? "" : std::filesystem::path(value).string();
}

std::filesystem::path own_program() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

std::string login_name() {
  std::array<char, 1024> name{};
  DWORD size = name.size();
  return GetUserNameA(name.data(), &size) != 0 ? name.data() : "";
}

std::vector<std::filesystem::path> usual_game_folders() {
  std::vector<std::filesystem::path> folders;
  for (const char* variable : {"SystemDrive", "ProgramFiles(x86)"}) {
    const std::string parent = environment_variable(variable);
    if (!parent.empty()) folders.emplace_back(parent + R"(\Turbine\Asheron's Call)");
  }
  return folders;
}

std::FILE* create_file(const std::string& path) {
  Handle file =
      owned(CreateFileW(wide(path).c_str(), GENERIC_WRITE, kShareAll, nullptr,
                        is_device(path) ? OPEN_EXISTING : CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (file) return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(file.release()), 0), "wb");
  const DWORD cause = GetLastError();
  errno = cause == ERROR_PATH_NOT_FOUND ? ENOENT : cause == ERROR_DISK_FULL ? ENOSPC : EACCES;
  return nullptr;
}

// MinGW's own rename loses the reason.
std::error_code replace_file(const std::string& from, const std::string& to) {
  if (MoveFileExW(wide(from).c_str(), wide(to).c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return {};
  return {static_cast<int>(GetLastError()), std::system_category()};
}

bool is_device(const std::string& path) {
  std::array<wchar_t, MAX_PATH> whole{};
  GetFullPathNameW(wide(path).c_str(), whole.size(), whole.data(), nullptr);
  return std::wstring_view(whole.data()).starts_with(LR"(\\.\)");
}

std::string file_identity(const std::string& path) {
  BY_HANDLE_FILE_INFORMATION file{};
  if (GetFileInformationByHandle(open_existing(path, 0).get(), &file) == 0) return path;
  return fmt::format("{} {} {}", file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow);
}

bool may_write(const std::filesystem::path& path) { return open_existing(path, FILE_WRITE_DATA) != nullptr; }

bool can_be_locked(const std::string& path) {
  const Handle file = open_existing(path, GENERIC_READ);
  if (!file) return true;
  // Far past the end, since a lock here keeps others from writing what it covers.
  constexpr DWORD kHighOffset = 0x7FFF'FFFF;
  if (LockFile(file.get(), 0, kHighOffset, 1, 0) == 0) return GetLastError() == ERROR_LOCK_VIOLATION;
  UnlockFile(file.get(), 0, kHighOffset, 1, 0);
  return true;
}

}  // namespace acreplay::inline platform
