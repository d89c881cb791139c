#include <cerrno>
#include <cstdlib>

#include "decoders/platform/interruption.h"
#include "decoders/platform/windows/win32.h"

namespace acreplay::inline platform {

// Windows calls the handler on a thread of its own, and ends the program when that declines the event.
void OnInterrupt::listen() {
  SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        tidy_all();
        return FALSE;
      },
      TRUE);
}

void survive_failed_writes() {}  // None is fatal here.

bool wrote_to_closed_pipe() { return errno == EPIPE || _doserrno == ERROR_NO_DATA; }

}  // namespace acreplay::inline platform
