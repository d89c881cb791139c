// A Windows program that misbehaves as it is told.
#include <windows.h>

#include <cstdio>
#include <string>

namespace {

// Nobody can remove the file while this program lives.
void hold(const char* path) { CreateFileA(path, GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, 0, nullptr); }

PROCESS_INFORMATION start(std::string line, DWORD flags) {
  STARTUPINFOA startup{.cb = sizeof startup};
  PROCESS_INFORMATION started{};
  CreateProcessA(nullptr, line.data(), nullptr, nullptr, FALSE, flags, nullptr, nullptr, &startup, &started);
  return started;
}

int wait_for(const PROCESS_INFORMATION& started) {
  DWORD status = 0;
  WaitForSingleObject(started.hProcess, INFINITE);
  GetExitCodeProcess(started.hProcess, &status);
  return static_cast<int>(status);
}

// Presses Ctrl+C once the file is there.
int interrupt(const char* line, const char* file) {
  SetConsoleCtrlHandler(nullptr, FALSE);
  const PROCESS_INFORMATION started = start(line, 0);
  SetConsoleCtrlHandler(nullptr, TRUE);
  while (GetFileAttributesA(file) == INVALID_FILE_ATTRIBUTES) Sleep(10);
  GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
  return wait_for(started);
}

// Writes the console's first lines to a file.
int show(const char* line, const char* file) {
  const int status = wait_for(start(line, 0));
  std::wstring screen(2000, L' ');
  DWORD count = 0;
  ReadConsoleOutputCharacterW(GetStdHandle(STD_OUTPUT_HANDLE), screen.data(), 2000, {0, 0}, &count);
  std::string text(8000, '\0');
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, screen.data(), 2000, text.data(), 8000, nullptr, nullptr)));
  std::FILE* out = std::fopen(file, "wb");
  std::fputs(text.c_str(), out);
  std::fclose(out);
  return status;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string wish = argv[1];
  if (wish == "crash") RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, nullptr);
  if (wish == "in-console")
    return wait_for(
        start(std::string("odd-port ") + argv[2] + " \"" + argv[3] + "\" " + argv[4], CREATE_NEW_CONSOLE));
  if (wish == "interrupt") return interrupt(argv[2], argv[3]);
  if (wish == "show") return show(argv[2], argv[3]);
  SetConsoleCtrlHandler(nullptr, TRUE);  // So that only its job can end it.
  if (wish == "hang") start("odd-port child", DETACHED_PROCESS);
  hold(wish.c_str());
  Sleep(100'000);
}
