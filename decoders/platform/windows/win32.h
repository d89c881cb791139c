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

inline std::wstring wide(const std::string& utf8) {
  std::wstring text(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  text.resize(
      static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size)));
  return text;
}

}  // namespace acreplay::inline platform
