// Preloaded into the program. From SQLite's Nth write on, it kills the program or reports a full disk.
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace {

bool is_due(const char* variable, long writes) {
  const char* number = std::getenv(variable);
  return number != nullptr && writes >= std::strtol(number, nullptr, 10);
}

}  // namespace

extern "C" ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
  static long writes = 0;
  if (is_due("KILL_AT_WRITE", ++writes)) {
    syscall(SYS_pwrite64, file, bytes, count / 2, offset);
    std::raise(SIGKILL);
  }
  if (!is_due("FILL_AT_WRITE", writes)) return syscall(SYS_pwrite64, file, bytes, count, offset);
  errno = ENOSPC;
  return -1;
}
