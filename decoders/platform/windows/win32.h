// What the files of this folder share.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace acreplay::inline platform {

struct CloseWin32Handle {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseWin32Handle>;

// Some calls fail with a null handle, and some with an invalid one.
inline Handle owned(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

// Throws std::system_error, with the system's reason, unless the call before succeeded.
template <class Result>
void require(const Result& succeeded, const char* what) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

inline std::wstring wide(const std::string& utf8) { return std::filesystem::path(utf8).wstring(); }

}  // namespace acreplay::inline platform
