#include "tests/support/start_program.h"

#include <span>
#include <utility>

#include "decoders/platform/shell.h"
#include "decoders/platform/system.h"
#include "decoders/platform/windows/win32.h"

namespace acreplay::test {
namespace {

Handle inheritable_file(const std::string& path, DWORD access, DWORD disposition) {
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  return owned(CreateFileW(wide(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           &inherited, disposition, 0, nullptr));
}

// Returns the values that they had.
std::map<std::string, std::string> set_variables(std::map<std::string, std::string> variables) {
  for (auto& [name, value] : variables)
    _wputenv(wide(name + '=' + std::exchange(value, environment_variable(name.c_str()))).c_str());
  return variables;
}

}  // namespace

int start_program(const std::vector<std::string>& command, const std::string& folder,
                  const std::map<std::string, std::string>& variables, const Streams& streams) {
  std::string line = windows_argument(command.front() + ".exe");
  for (const std::string& word : std::span(command).subspan(1)) line += ' ' + windows_argument(word);
  const Handle input = inheritable_file(streams.input, GENERIC_READ, OPEN_EXISTING),
               output = inheritable_file(streams.output, GENERIC_WRITE, CREATE_ALWAYS),
               errors = inheritable_file(streams.errors, GENERIC_WRITE, CREATE_ALWAYS);
  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = input.get(),
                       .hStdOutput = output.get(),
                       .hStdError = errors.get()};
  PROCESS_INFORMATION started{};
  const std::map<std::string, std::string> before = set_variables(variables);
  const BOOL has_started = CreateProcessW(nullptr, wide(line).data(), nullptr, nullptr, TRUE, 0, nullptr,
                                          wide(folder).c_str(), &startup, &started);
  set_variables(before);
  require(has_started, line.c_str());
  const Handle process(started.hProcess), thread(started.hThread);
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process.get(), &status);
  return static_cast<int>(status);
}

}  // namespace acreplay::test
