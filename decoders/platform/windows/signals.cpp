#include <cerrno>
#include <cstdlib>

#include "decoders/platform/interruption.h"
#include "decoders/platform/windows/win32.h"

namespace acreplay::inline platform {

// Windows calls the handler on a thread of its own. Left to itself, Wine would then exit with 0, which is a
// match.
void OnInterrupt::listen() {
  SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        tidy_all();
        return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
      },
      TRUE);
}

void survive_failed_writes() {}  // None is fatal here.

bool wrote_to_closed_pipe() {
  return errno == EPIPE || _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED;
}

}  // namespace acreplay::inline platform
